#include "editor/kernel_document.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <algorithm>

#include "editor/kernel_edits.h"
#include "model/words.h"
#include "view/save_dialog.h"
#include "warpglass/catalog.h"
#include "warpglass/confinement.h"

namespace warpglass::gui {
namespace {

bool definesKernel(const std::string& text, const std::string& entry) {
  const QString name = toQt(entry).section(QRegularExpression("[<(]"), 0, 0).section(':', -1);
  return toQt(text).contains(QRegularExpression("\\b" + QRegularExpression::escape(name) + "\\s*\\("));
}

/// A text that has no file yet still needs a name that says how it is compiled.
SourceFile mainFileOf(const Experiment& before, const std::string& text) {
  const std::vector<SourceFile> files = ownFilesOf(before);
  return {files.size() == 1 && isCompiledFile(files[0].name) ? files[0].name : "program.cu", text};
}

}  // namespace

KernelDocument::KernelDocument(Workspace& workspace, SignatureReader& reader, CodeEditor& editor, Notice& notice)
    : workspace_(workspace),
      reader_(reader),
      editor_(editor),
      notice_(notice),
      files_([this](const SourceFile& before) { takeChangeOnDisk(before); }) {
  editor.onEdit = [this] { takeEdit(); };
  editor.onPaste = [this](const std::string& pasted) { confineUnlessOwn(pasted); };
  editor.onSave = [this] { save(); };
  connect(&workspace, &Workspace::experimentChanged, this, &KernelDocument::followFiles);
  connect(&reader, &SignatureReader::changed, this, [this] {
    if (!reader_.signature().entry.empty()) kernelName_ = reader_.signature().entry;
  });
  followFiles();
}

void KernelDocument::followFiles() {
  const std::vector<SourceFile> own = ownFilesOf(workspace_.experiment());
  files_.follow(own);
  if (std::ranges::count(own, fileName_, &SourceFile::name) > 0) return;
  const auto withMain = std::ranges::find_if(own, definesMain, &SourceFile::text);
  fileName_ = withMain != own.end() ? withMain->name : own.empty() ? std::string() : own.front().name;
}

void KernelDocument::turnTo(const std::string& fileName) {
  if (!workspace_.experiment().is<UserProgram>()) return;
  if (std::ranges::count(workspace_.experiment().program().files, fileName, &SourceFile::name) > 0)
    fileName_ = fileName;
}

bool KernelDocument::load() {
  if (workspace_.experiment().is<UserProgram>()) {
    const std::vector<SourceFile>& files = workspace_.experiment().program().files;
    const auto file = std::ranges::find(files, fileName_, &SourceFile::name);
    if (file == files.end()) return false;
    // Undoing must not put one file's text into another.
    const bool isSameFile = std::exchange(loadedName_, fileName_) == fileName_;
    if (file->text != text_) {
      text_ = file->text;
      editor_.replaceBytes(text_, isUsersText_ && (isSameFile || files.size() == 1));
      builtInText_.reset();
      beforeClearing_.reset();
      beforePaste_.reset();
    }
    return isUsersText_ = true;
  }

  const UserKernel* own = std::get_if<UserKernel>(&workspace_.experiment().code);
  const Preview* preview = workspace_.preview();
  const bool isPreviewed = preview && preview->experiment.is<BuiltIn>();
  if (!own && !isPreviewed && !workspace_.refusal()) return !text_.empty();  // The preview is on its way.
  // An experiment that is refused here may have run elsewhere.
  const std::optional<KernelSource> found = own                            ? own->source
                                            : isPreviewed                  ? preview->source
                                            : workspace_.resultIsCurrent() ? workspace_.result()->source
                                                                           : std::nullopt;
  if (!found) return false;
  const KernelSource& source = *found;
  if (!own) kernelName_ = source.entry;
  if (source.text != text_) {
    text_ = source.text;
    editor_.replaceBytes(text_, isUsersText_);
    builtInText_.reset();
    beforeClearing_.reset();
    beforePaste_.reset();
    if (!own) notice_.hide();
  }
  isUsersText_ = isUsersText_ || own;
  return true;
}

QString KernelDocument::describe() const {
  const Experiment& experiment = workspace_.experiment();
  if (experiment.is<BuiltIn>()) return tr("Built in. Type to change it.");
  const QString name = toQt(fileName_).section('/', -1);
  if (name.isEmpty()) return tr("Edited, not saved");
  return savedText() == text_ ? name : tr("%1, not saved").arg(name);
}

bool KernelDocument::canRevert() const {
  const Experiment& experiment = workspace_.experiment();
  return !experiment.is<BuiltIn>() && (!experiment.operation.empty() || savedText().value_or(text_) != text_);
}

void KernelDocument::takeEdit() {
  reader_.holdOff();
  isUsersText_ = true;
  if (!conflictsWithDisk_) notice_.hide();
  const std::string before = std::exchange(text_, editor_.bytes());
  if (text_.empty()) {
    beforeClearing_ = workspace_.experiment();
    textBeforeClearing_ = before;
  } else if (before.empty() && beforeClearing_) {
    return takePaste(text_);
  }
  const Experiment& experiment = workspace_.experiment();
  if (!experiment.is<UserProgram>() && definesMain(text_) && !definesMain(before)) {
    beforeClearing_.reset();
    textBeforeClearing_ = before;
    return takePastedProgram(Experiment(experiment), text_);
  }
  if (experiment.is<BuiltIn>()) builtInText_ = before;
  setText(text_);
}

/// Another kernel in place of the whole text has nothing to do with the old one's arguments and reference.
void KernelDocument::takePaste(const std::string& text) {
  const Experiment cleared = *std::exchange(beforeClearing_, std::nullopt);
  if (beforePaste_ && text == textBeforePaste_) {
    notice_.hide();
    return workspace_.setExperiment(*std::exchange(beforePaste_, std::nullopt));
  }
  const bool isProgram = cleared.is<UserProgram>();
  if (isProgram && (definesMain(text) || cleared.program().files.size() > 1)) return setText(text);
  const bool isSameKernel = !isProgram && !kernelName_.empty() && definesKernel(text, kernelName_);
  if (definesMain(text) && !(isSameKernel && definesMain(textBeforeClearing_))) return takePastedProgram(cleared, text);
  if (!toQt(text).contains("__global__") || isSameKernel) {
    return setText(text);
  }
  beforePaste_ = cleared;
  textBeforePaste_ = textBeforeClearing_;
  builtInText_.reset();
  workspace_.setExperiment(ownKernel(cleared, {.fileName = fileName_, .text = text, .confined = true}));
  const auto operation = std::ranges::find(catalog(), cleared.operation, &OperationInfo::name);
  if (operation == catalog().end()) return;
  const auto keepReference = [this, cleared] {
    workspace_.edit([&](Experiment& experiment) {
      if (!experiment.is<UserKernel>()) return;
      setReferenceOperation(experiment, cleared.operation);
      experiment.parameters = cleared.parameters;
    });
  };
  notice_.post(Look::Info, tr("This is another kernel, so it runs on its own."),
               {{tr("Check it against “%1”").arg(toQt(operation->title)), keepReference}});
}

void KernelDocument::takePastedProgram(const Experiment& cleared, const std::string& text) {
  beforePaste_ = cleared;
  textBeforePaste_ = textBeforeClearing_;
  builtInText_.reset();
  workspace_.setExperiment(ownProgram(cleared, {.files = {mainFileOf(cleared, text)}}));
  const auto runKernel = [this] {
    if (workspace_.experiment().is<UserProgram>())
      workspace_.setExperiment(
          ownKernel(workspace_.experiment(), {.fileName = fileName_, .text = text_, .confined = true}));
  };
  notice_.post(Look::Info, tr("This has a main, so it runs as a whole program, confined."),
               {{tr("Run only its kernel"), runKernel}});
}

/// Lines that are only moved within the user's own files are no stranger's.
void KernelDocument::confineUnlessOwn(const std::string& pasted) {
  const Experiment& experiment = workspace_.experiment();
  isPastingIntoBuiltIn_ = experiment.is<BuiltIn>() && text_.find(pasted) == std::string::npos;
  if (experiment.is<BuiltIn>()) return;
  if (experiment.is<UserProgram>() ? experiment.program().confined : experiment.kernel().source.confined) return;
  const auto holdsIt = [&](const SourceFile& file) {
    return file.text.find(pasted) != std::string::npos ||
           files_.savedText(file.name).value_or("").find(pasted) != std::string::npos;
  };
  if (std::ranges::any_of(ownFilesOf(experiment), holdsIt)) return;
  workspace_.edit([](Experiment& edited) {
    if (edited.is<UserKernel>()) return confineOwnKernel(edited.kernel().source);
    edited.program().confined = true;
  });
}

void KernelDocument::setProgramText(const std::string& fileName, const std::string& text) {
  workspace_.edit([&](Experiment& experiment) {
    std::vector<SourceFile>& files = experiment.program().files;
    if (const auto file = std::ranges::find(files, fileName, &SourceFile::name); file != files.end()) file->text = text;
    const bool hasLostMain =
        files.size() == 1 && text.find("__global__") != std::string::npos && text.find("main") == std::string::npos;
    if (!hasLostMain) return;
    experiment = ownKernel(experiment, {.fileName = fileName, .text = text, .confined = experiment.program().confined});
  });
}

void KernelDocument::setText(const std::string& text) {
  if (workspace_.experiment().is<UserProgram>()) return setProgramText(fileName_, text);
  const Preview* preview = workspace_.preview();
  workspace_.edit([&](Experiment& experiment) {
    if (experiment.is<BuiltIn>() && preview) experiment.implementation = preview->experiment.implementation;
    UserKernel& kernel = experiment.is<UserKernel>() ? experiment.kernel() : experiment.code.emplace<UserKernel>();
    kernel.source.text = text;
    kernel.source.confined |= std::exchange(isPastingIntoBuiltIn_, false);
    kernel.insist = false;
    if (kernel.arguments.empty()) kernel.arguments = {guessTheRest()};
    const bool isBuiltInAgain =
        builtInText_ &&
        kernel == UserKernel{{.text = *builtInText_, .confined = kernel.source.confined}, {guessTheRest()}};
    if (isBuiltInAgain && !experiment.operation.empty()) experiment.code = BuiltIn{};
  });
}

void KernelDocument::takeChangeOnDisk(const SourceFile& before) {
  const std::vector<SourceFile> files = ownFilesOf(workspace_.experiment());
  const auto own = std::ranges::find(files, before.name, &SourceFile::name);
  if (own == files.end() || own->text == files_.savedText(own->name)) return;
  const QString name = toQt(own->name).section('/', -1);
  const auto reload = [this, path = own->name] {
    conflictsWithDisk_ = false;
    const std::optional<std::string> text = files_.savedText(path);
    if (text) workspace_.experiment().is<UserProgram>() ? setProgramText(path, *text) : setText(*text);
  };
  conflictsWithDisk_ = own->text != before.text;
  if (!conflictsWithDisk_) {
    reload();
    notice_.post(Look::Info, tr("%1 changed on disk, and was loaded again.").arg(name));
  } else {
    notice_.post(Look::Warning, tr("%1 changed on disk, and the text here has edits of its own.").arg(name),
                 {{tr("Load the file"), reload}});
  }
}

void KernelDocument::startNew() {
  notice_.hide();
  workspace_.openExperiment(ownKernel(workspace_.experiment(), starterKernel()));
  workspace_.run();
}

void KernelDocument::open(const QStringList& paths) {
  std::vector<std::string> names;
  for (const QString& path : paths) names.push_back(path.toStdString());
  try {
    Experiment opened = ownExperimentOf(workspace_.experiment(), names);
    files_.follow({});
    workspace_.openExperiment(std::move(opened));
    followFiles();
    notice_.hide();
  } catch (const Refusal& why) {
    notice_.post(Look::Bad, toQt(why.message()));
  }
}

void KernelDocument::save() { savedText() ? saveTo(fileName_) : saveAs(); }

void KernelDocument::saveAs() {
  const QString name = workspace_.experiment().is<UserProgram>() ? QFileInfo(toQt(fileName_)).completeBaseName()
                       : kernelName_.empty()                     ? "kernel"
                                             : toQt(kernelName_).section(QRegularExpression("[<(]"), 0, 0);
  askWhereToSave(&editor_, tr("Save the kernel"), name + ".cu", {},
                 [this](const QString& path) { saveTo(path.toStdString()); });
}

void KernelDocument::saveTo(const std::string& path) {
  if (!load()) return;
  try {
    files_.save({path, text_});
  } catch (const Refusal& why) {
    return notice_.post(Look::Bad, toQt(why.message()));
  }
  notice_.hide();
  conflictsWithDisk_ = false;
  const std::string before = std::exchange(fileName_, path);
  loadedName_ = path;
  workspace_.edit([&](Experiment& experiment) {
    if (experiment.is<UserProgram>()) {
      std::vector<SourceFile>& files = experiment.program().files;
      if (path != before) std::erase_if(files, [&](const SourceFile& file) { return file.name == path; });
      std::ranges::find(files, before, &SourceFile::name)->name = path;
      return;
    }
    if (experiment.is<BuiltIn>()) experiment.code = UserKernel{{.text = text_}, {guessTheRest()}};
    experiment.kernel().source.fileName = path;
  });
}

void KernelDocument::revert() {
  if (!canRevert()) return;
  notice_.hide();
  if (savedText().value_or(text_) != text_) return setText(*savedText());
  workspace_.edit([](Experiment& experiment) { experiment.code = BuiltIn{}; });
}

}  // namespace warpglass::gui
