#include "view/code_editor.h"

#include <Qsci/qscilexercpp.h>

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <algorithm>
#include <array>
#include <map>

#include "view/paragraph.h"

namespace warpglass::gui {
namespace {

enum Marker { kSelectedMarker, kAdviceMarker, kErrorMarker };
enum Margin { kNumberMargin, kMarkMargin };
constexpr int kAdviceStyle = 250, kErrorStyle = 251;

constexpr const char* kCppWords =
    "alignas asm auto bool break case char class const constexpr continue default delete do double else enum extern "
    "false float for if inline int long namespace new nullptr operator private public reinterpret_cast return short "
    "signed size_t sizeof static static_cast struct switch template this true typedef typename union unsigned using "
    "void volatile while half dim3 float2 float4 int2 int4 int8_t uint8_t int32_t uint32_t int64_t uint64_t __half";
constexpr const char* kCudaWords =
    "__global__ __device__ __host__ __shared__ __constant__ __managed__ __restrict__ __forceinline__ "
    "__launch_bounds__ __syncthreads __syncwarp __threadfence __shfl_sync __shfl_down_sync __shfl_up_sync "
    "__shfl_xor_sync __ballot_sync atomicAdd atomicMax atomicMin atomicCAS atomicExch threadIdx blockIdx blockDim "
    "gridDim warpSize";

constexpr std::array kCommentStyles{
    QsciLexerCPP::Comment,        QsciLexerCPP::CommentLine,         QsciLexerCPP::CommentDoc,
    QsciLexerCPP::CommentLineDoc, QsciLexerCPP::PreProcessorComment, QsciLexerCPP::PreProcessorCommentLineDoc};
constexpr int kColumnsThatFit = 62;  ///< Those of the catalog's kernels for teaching.

QColor colourOfStyle(long style) {
  if (std::ranges::count(kCommentStyles, style) > 0) return theme().mutedText;
  switch (style) {
    case QsciLexerCPP::Keyword: return theme().accent;
    case QsciLexerCPP::KeywordSet2: return mix(theme().series(3), theme().text, 0.25);
    case QsciLexerCPP::Number:
    case QsciLexerCPP::PreProcessor: return theme().warning;
    case QsciLexerCPP::DoubleQuotedString:
    case QsciLexerCPP::SingleQuotedString: return theme().good;
    default: return theme().text;
  }
}

}  // namespace

CodeEditor::CodeEditor() {
  setUtf8(true);
  setFrameShape(QFrame::NoFrame);
  setAcceptDrops(false);  // A dropped file is the window's to open.
  setAutoIndent(true);
  setIndentationsUseTabs(false);
  setIndentationWidth(2);
  setTabWidth(4);
  setBackspaceUnindents(true);
  setBraceMatching(SloppyBraceMatch);
  setWrapMode(WrapWhitespace);
  setWrapIndentMode(WrapIndentIndented);
  setAnnotationDisplay(AnnotationBoxed);
  setMarginType(kNumberMargin, NumberMargin);
  setMarginMarkerMask(kMarkMargin, 1 << kAdviceMarker | 1 << kErrorMarker);
  markerDefine(Background, kSelectedMarker);
  markerDefine(Circle, kAdviceMarker);
  markerDefine(RightArrow, kErrorMarker);
  SendScintilla(SCI_SETENDATLASTLINE, 0L);  // So that a short text can open below its preamble too.
  SendScintilla(SCI_SETLEXER, SCLEX_CPP);
  SendScintilla(SCI_SETPROPERTY, "lexer.cpp.track.preprocessor", "0");
  SendScintilla(SCI_SETKEYWORDS, std::uintptr_t{0}, kCppWords);
  SendScintilla(SCI_SETKEYWORDS, std::uintptr_t{1}, kCudaWords);
  applyTheme();

  connect(&themeSignals(), &ThemeSignals::changed, this, &CodeEditor::applyTheme);
  connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitLineNumbers);
  connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { openingLine_ = soughtLine_ = 0; });
  connect(this, &QsciScintilla::textChanged, this, [this] {
    openingLine_ = soughtLine_ = 0;
    if (!replacing_ && onEdit) onEdit();
  });
  connect(this, &QsciScintilla::cursorPositionChanged, this, [this] {
    const int line = caretLine();
    const bool isChosen = std::exchange(lastCaretLine_, line) != line || (hasFocus() && line != selectedLine_);
    if (isChosen && hasFocus()) openingLine_ = soughtLine_ = 0;
    if (isChosen && onLineChosen) onLineChosen(line);
  });
}

void CodeEditor::applyTheme() {
  const auto setStyle = [this](int style, Type type, const QColor& ink, const QColor& paper) {
    const QFont font = theme().font(type);
    SendScintilla(SCI_STYLESETFONT, static_cast<std::uintptr_t>(style), font.family().toUtf8().constData());
    SendScintilla(SCI_STYLESETSIZEFRACTIONAL, style, std::lround(100 * pointsOf(type)));
    SendScintilla(SCI_STYLESETFORE, style, ink);
    SendScintilla(SCI_STYLESETBACK, style, paper);
  };
  const Theme& look = theme();
  setStyle(STYLE_DEFAULT, Type::Code, look.text, look.surface);
  SendScintilla(SCI_STYLECLEARALL);
  for (int style = 0; style < STYLE_DEFAULT; ++style) SendScintilla(SCI_STYLESETFORE, style, colourOfStyle(style));
  setStyle(STYLE_LINENUMBER, Type::SmallCode, look.mutedText, look.surface);
  setStyle(STYLE_BRACELIGHT, Type::Code, look.text, look.border);
  setStyle(STYLE_BRACEBAD, Type::Code, look.bad, look.badWash);
  setStyle(kAdviceStyle, Type::Small, look.warning, look.warningWash);
  setStyle(kErrorStyle, Type::Small, look.bad, look.badWash);
  for (const auto& [marker, colour] :
       {std::pair{kSelectedMarker, look.accentWash}, {kAdviceMarker, look.warning}, {kErrorMarker, look.bad}}) {
    setMarkerBackgroundColor(colour, marker);
    setMarkerForegroundColor(colour, marker);
  }
  setCaretForegroundColor(look.text);
  setSelectionBackgroundColor(mix(look.surface, look.accent, 0.3));
  resetSelectionForegroundColor();
  setExtraAscent(static_cast<int>(look.px(1)));
  setExtraDescent(static_cast<int>(look.px(1)));
  setMarginWidth(kMarkMargin, static_cast<int>(look.px(11)));
  hideComments(commentsHidden_);
  fitType();
  showNotes();
}

void CodeEditor::hideComments(bool hidden) {
  commentsHidden_ = hidden;
  for (const int style : kCommentStyles)
    SendScintilla(SCI_STYLESETFORE, style, hidden ? theme().surface : theme().mutedText);
}

double CodeEditor::pointsOf(Type type) const { return theme().font(type).pixelSize() * 72.0 / logicalDpiY(); }

double CodeEditor::enlargementOf(Type type) const {
  return 1 + double(std::max(SendScintilla(SCI_GETZOOM), 0L)) / pointsOf(type);
}

/// Up to two points smaller, where that keeps a narrow pane from wrapping short lines. On a projector, a short text
/// grows into the room that it has.
void CodeEditor::fitType() {
  constexpr int kMostLinesEnlarged = 30;
  constexpr double kMostEnlargement = 1.6;
  const double room = width() - theme().px(44), wanted = theme().widthOf(QString(kColumnsThatFit, '0'), Type::Code);
  double factor = std::min(room / wanted, 1.0);
  if (const int count = lines() - openingLine_ + 1;
      theme().presenting() && factor == 1 && count <= kMostLinesEnlarged) {
    double widest = wanted;
    for (int line = std::max(openingLine_ - 1, 0); line < lines(); ++line)
      widest = std::max(widest, theme().widthOf(text(line), Type::Code));
    factor = std::clamp(std::min(0.97 * room / widest, height() / ((count + 1) * theme().line(Type::Code))), 1.0,
                        kMostEnlargement);
  }
  zoomTo(static_cast<int>(std::max(std::floor(pointsOf(Type::Code) * (factor - 1)), -2.0)));
  fitLineNumbers();
}

void CodeEditor::fitLineNumbers() {
  const double enlargement = enlargementOf(Type::SmallCode);
  const double width = theme().widthOf(QString::number(std::max(lines(), 10)), Type::SmallCode);
  setMarginWidth(kNumberMargin, static_cast<int>(enlargement * width + theme().px(8)));
}

std::string CodeEditor::bytes() const {
  return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
          static_cast<std::size_t>(length())};
}

void CodeEditor::replaceBytes(const std::string& bytes, bool undoable) {
  const QScopedValueRollback replacing(replacing_, true);
  const int firstVisible = undoable ? firstVisibleLine() : 0;
  SendScintilla(SCI_TARGETWHOLEDOCUMENT);
  SendScintilla(SCI_REPLACETARGET, std::uintptr_t{bytes.size()}, bytes.data());
  if (!undoable) SendScintilla(SCI_EMPTYUNDOBUFFER);
  setEolMode(bytes.find("\r\n") == std::string::npos ? EolUnix : EolWindows);
  setFirstVisibleLine(firstVisible);
  lastCaretLine_ = caretLine();
  showNotes();
}

void CodeEditor::setNotes(std::vector<Note> notes) {
  if (std::exchange(notes_, std::move(notes)) != notes_) showNotes();
}

void CodeEditor::selectLine(int line) {
  if (line > lines()) line = 0;
  const bool moves = line != selectedLine_ && line > 0 && line != caretLine();
  selectedLine_ = line;
  showNotes();
  if (!moves) return;
  lastCaretLine_ = line;
  SendScintilla(SCI_SETEMPTYSELECTION, SendScintilla(SCI_POSITIONFROMLINE, line - 1));
  bringIntoView(line);
}

void CodeEditor::bringIntoView(int line) {
  soughtLine_ = line;
  SendScintilla(SCI_ENSUREVISIBLE, line - 1);  // This wraps the lines above it, which otherwise waits for idle time.
  if (topOf(line) >= 0 && topOf(line + 1) <= viewport()->height()) return;
  setFirstVisibleLine(std::max(firstVisibleLine() + topOf(line) / textHeight(0) - 2, 0));
}

void CodeEditor::scrollTo(int line) {
  openingLine_ = line;
  soughtLine_ = 0;
  fitType();
  SendScintilla(SCI_ENSUREVISIBLE, line - 1);
  setFirstVisibleLine(static_cast<int>(SendScintilla(SCI_VISIBLEFROMDOCLINE, line - 1)));
}

bool CodeEditor::scrollToWords(const std::string& words) {
  const std::string text = bytes();
  const std::size_t found = words.empty() ? std::string::npos : text.find(words);
  if (found == std::string::npos) return false;
  const int line = static_cast<int>(std::ranges::count(text.substr(0, found), '\n')) + 1;
  selectLine(line);
  scrollTo(std::max(line - 4, 1));
  return true;
}

void CodeEditor::showNotes() {
  markerDeleteAll();
  SendScintilla(SCI_ANNOTATIONCLEARALL);
  if (selectedLine_ > 0) markerAdd(selectedLine_ - 1, kSelectedMarker);
  std::map<int, std::pair<QStringList, bool>> shown;
  for (const Note& note : notes_) {
    if (note.line < 1 || note.line > lines()) continue;
    markerAdd(note.line - 1, note.isError ? kErrorMarker : kAdviceMarker);
    if (note.onlyWhenSelected && note.line != selectedLine_) continue;
    const double enlargement = enlargementOf(Type::Small);
    const double indent = theme().widthOf(QString(indentation(note.line - 1) + 4, ' '), Type::Code);
    const double room =
        (viewport()->width() - marginWidth(kNumberMargin) - marginWidth(kMarkMargin)) / enlargement - indent;
    shown[note.line].first << wrappedLines(note.words, std::max(room, theme().px(80)), Type::Small);
    shown[note.line].second |= note.isError;
  }
  for (const auto& [line, annotation] : shown) {
    SendScintilla(SCI_ANNOTATIONSETTEXT, static_cast<std::uintptr_t>(line - 1),
                  annotation.first.join('\n').toUtf8().constData());
    SendScintilla(SCI_ANNOTATIONSETSTYLE, line - 1, annotation.second ? kErrorStyle : kAdviceStyle);
  }
}

std::vector<CodeEditor::Span> CodeEditor::spansOf(int line) {
  const long end = SendScintilla(SCI_GETLINEENDPOSITION, line - 1);
  if (SendScintilla(SCI_GETENDSTYLED) < end) SendScintilla(SCI_COLOURISE, 0, -1);
  std::vector<Span> spans;
  for (long start = SendScintilla(SCI_POSITIONFROMLINE, line - 1), at = start; start < end; start = at) {
    const long style = SendScintilla(SCI_GETSTYLEAT, start);
    while (at < end && SendScintilla(SCI_GETSTYLEAT, at) == style) ++at;
    spans.push_back({text(static_cast<int>(start), static_cast<int>(at)).replace('\t', "    "), colourOfStyle(style)});
  }
  return spans;
}

int CodeEditor::caretLine() const {
  return static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, SendScintilla(SCI_GETCURRENTPOS))) + 1;
}

int CodeEditor::topOf(int line) const {
  return static_cast<int>(SendScintilla(SCI_VISIBLEFROMDOCLINE, line - 1) - firstVisibleLine()) * textHeight(0);
}

int CodeEditor::lineAtY(int y) const {
  return static_cast<int>(SendScintilla(SCI_DOCLINEFROMVISIBLE, firstVisibleLine() + std::max(y, 0) / textHeight(0))) +
         1;
}

QByteArray CodeEditor::fromMimeData(const QMimeData* source, bool& rectangular) const {
  QByteArray pasted = QsciScintilla::fromMimeData(source, rectangular);
  if (onPaste) onPaste(pasted.toStdString());
  return pasted;
}

bool CodeEditor::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride && theme().presenting()) {
    // A presenter's remote sends these, and they belong to the lesson.
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_PageDown || key == Qt::Key_PageUp) return false;
  }
  // The window zooms as a whole.
  if (event->type() == QEvent::ShortcutOverride &&
      (static_cast<QKeyEvent*>(event)->modifiers() & Qt::ControlModifier)) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Plus || key == Qt::Key_Minus) return false;
  }
  const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
  if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Save)) return QsciScintilla::event(event);
  event->accept();
  if (event->type() == QEvent::KeyPress && onSave) onSave();
  return true;
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
  QsciScintilla::resizeEvent(event);
  const int sought = soughtLine_;
  openingLine_ > 0 ? scrollTo(openingLine_) : fitType();
  showNotes();
  if (sought > 0) bringIntoView(sought);
}

}  // namespace warpglass::gui
