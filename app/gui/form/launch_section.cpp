// Block, grid and shared memory, with what is wrong with them.
#include <QCheckBox>
#include <QLabel>
#include <QRegularExpressionValidator>
#include <array>

#include "form/sections.h"
#include "view/notice.h"
#include "view/text_field.h"
#include "warpglass/catalog.h"

namespace warpglass::gui {
namespace {

class LaunchSection final : public FormSection {
 public:
  explicit LaunchSection(Workspace& workspace) : FormSection(workspace, tr("LAUNCH")) {
    blockRow_ = addExtentRow("block", tr("Block"), block_, &Experiment::block, &LaunchShape::block,
                             tr("The threads of one block, along x, y and z. The arrow keys and the wheel count."));
    gridRow_ = addExtentRow("grid", tr("Grid"), grid_, &Experiment::grid, &LaunchShape::grid,
                            tr("The blocks of the launch, along x, y and z. The arrow keys and the wheel count."));
    fitRow_ = addRow({}, {fit_}, tr("Use the fewest blocks that cover the data, whatever the sizes and the block."));
    fit_->setAccessibleName(fit_->text());
    fit_->setObjectName("fit");
    fit_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(fit_, &QCheckBox::clicked, this, [this](bool fits) {
      this->workspace().edit(
          [&](Experiment& edited) { edited.grid = fits ? std::nullopt : std::optional(shape().grid); });
    });
    shared_ = makeCountField("shared", 0, [this](const QString& typed) {
      this->workspace().edit([&](Experiment& edited) {
        edited.sharedBytes = typed.isEmpty() ? std::nullopt : std::optional<std::int64_t>(typed.toLongLong());
      });
    });
    sharedRow_ = addRow(tr("Shared"), {shared_}, tr("Bytes of dynamic shared memory for each block."));
    addWide(remark_);
    addWide(note_);
    connect(&workspace, &Workspace::resultChanged, this, &LaunchSection::refresh);
  }

  void refresh() override {
    setVisible(!experiment().is<UserProgram>());
    const Preview* preview = workspace().preview();
    if (preview) {
      // A launch that is still to be guessed is known once it has run.
      const LaunchInfo* ran = workspace().resultIsCurrent() ? workspace().result()->launch() : nullptr;
      planned_ = preview->launch.value_or(ran && experiment().is<UserKernel>() ? ran->shape : LaunchShape{});
      isGuessed_ = experiment().is<UserKernel>() && !preview->launch && !ran;
      whyBlockIsFixed_ = toQt(preview->whyBlockIsFixed);
    }
    const Experiment& given = experiment();
    const bool ours = !callsLibrary() || given.grid || given.block || given.is<UserKernel>();
    const LaunchShape shown = shape();
    for (int axis = 0; axis < 3; ++axis) {
      block_.at(axis)->display(isGuessed_ && !given.block ? QString() : QString::number(shown.block[axis]));
      block_.at(axis)->setEnabled(whyBlockIsFixed_.isEmpty() || given.block);
      grid_.at(axis)->display(isGuessed_ && !given.grid ? QString() : QString::number(shown.grid[axis]));
    }
    shared_->display(QString::number(shown.sharedBytes));
    fit_->setChecked(!given.grid);
    blockRow_->setVisible(ours);
    gridRow_->setVisible(ours);
    fitRow_->setVisible(ours && operation());
    sharedRow_->setVisible(given.is<UserKernel>() || given.sharedBytes || shown.sharedBytes > 0 || shared_->hasFocus());
    remark_->setText(ours ? whyBlockIsFixed_ : tr("The library chooses its own kernels, grids and blocks."));
    remark_->setVisible(!remark_->text().isEmpty());
    // The fix in an older note would undo the newest change.
    note_->setEnabled(workspace().previewIsCurrent());
    if (workspace().previewIsCurrent()) showNote(preview);
  }

 private:
  using Fields = std::array<TextField*, 3>;

  bool callsLibrary() const {
    return operation() && std::ranges::any_of(operation()->implementations, [this](const ImplementationInfo& each) {
             return each.library != Library::None && each.name == implementation();
           });
  }

  /// The user's parts, and the engine's for the rest.
  LaunchShape shape() const {
    return {experiment().grid.value_or(planned_.grid), experiment().block.value_or(planned_.block),
            experiment().sharedBytes.value_or(planned_.sharedBytes)};
  }

  static TextField* makeCountField(const QString& name, int least, std::function<void(const QString&)> commit) {
    auto* field = new TextField(name, std::move(commit));
    field->setValidator(new QRegularExpressionValidator(QRegularExpression("-?[0-9]{0,18}"), field));
    field->spinFrom(least);
    field->setPlaceholderText(tr("auto"));
    return field;
  }

  QWidget* addExtentRow(const QString& name, const QString& label, Fields& fields,
                        std::optional<Dim3> Experiment::* given, Dim3 LaunchShape::* part, const QString& help) {
    for (int axis = 0; axis < 3; ++axis) {
      fields.at(axis) = makeCountField(name, 1, [=, this](const QString& typed) {
        if (typed.isEmpty()) return;
        Dim3 extent = shape().*part;
        extent[axis] = typed.toLongLong();
        workspace().edit([&](Experiment& edited) { edited.*given = extent; });
      });
      fields.at(axis)->setAccessibleName(label + ' ' + "xyz"[axis]);
    }
    return addRow(label, {fields.begin(), fields.end()}, help);
  }

  void showNote(const Preview* preview) {
    if (!preview || preview->notes.empty()) return note_->hide();
    const LaunchNote& note = *std::ranges::max_element(preview->notes, {}, &LaunchNote::breaksLimit);
    std::vector<Notice::Offer> offers;
    if (!note.fixLabel.empty()) offers.push_back({toQt(note.fixLabel), [this, fix = note.fix] { apply(fix); }});
    placeNotice(*note_, note.culprit == Culprit::Grid ? fit_->objectName() : toQt(nameOf(note.culprit)));
    note_->post(note.breaksLimit ? Look::Bad : Look::Warning, toQt(note.message), offers);
  }

  void apply(const LaunchShape& fix) {
    const LaunchShape now = shape();
    workspace().edit([&](Experiment& edited) {
      if (fix.block != now.block) edited.block = fix.block;
      // A grid that follows the data goes on doing so when the block changes.
      if (fix.grid != now.grid && (edited.grid || fix.block == now.block)) edited.grid = fix.grid;
      if (fix.sharedBytes != now.sharedBytes) edited.sharedBytes = fix.sharedBytes;
    });
  }

  Fields block_{}, grid_{};
  TextField* shared_;
  QCheckBox* fit_ = new QCheckBox(tr("Fit the grid to the data"));
  QLabel* remark_ = makeHint();
  Notice* note_ = new Notice(Notice::Form::Box);
  QWidget *blockRow_, *gridRow_, *fitRow_, *sharedRow_;
  LaunchShape planned_;
  bool isGuessed_ = false;
  QString whyBlockIsFixed_;
};

}  // namespace

FormSection* makeLaunchSection(Workspace& workspace) { return new LaunchSection(workspace); }

}  // namespace warpglass::gui
