#include "editor/kernel_document.h"

#include <QRegularExpression>

#include "editor/kernel_edits.h"
#include "model/words.h"
#include "view/save_dialog.h"
#include "warpglass/catalog.h"
#include "warpglass/json.h"

namespace warpglass::gui {
namespace {

bool definesKernel(const std::string& text, const std::string& entry) {
  const QString name = toQt(entry).section(QRegularExpression("[<(]"), 0, 0).section(':', -1);
  return toQt(text).contains(QRegularExpression("\\b" + QRegularExpression::escape(name) + "\\s*\\("));
}

}  // namespace

KernelDocument::KernelDocument(Workspace& workspace, SignatureReader& reader, CodeEditor& editor, Notice& notice)
    : workspace_(workspace),
      reader_(reader),
      editor_(editor),
      notice_(notice),
      file_([this](const std::string& before) { takeChangeOnDisk(before); }) {
  editor.onEdit = [this] { takeEdit(); };
  editor.onSave = [this] { save(); };
  connect(&workspace, &Workspace::experimentChanged, this, &KernelDocument::followFile);
  connect(&reader, &SignatureReader::changed, this, [this] {
    if (!reader_.signature().entry.empty()) kernelName_ = reader_.signature().entry;
  });
  followFile();
}

void KernelDocument::followFile() {
  const UserKernel* own = std::get_if<UserKernel>(&workspace_.experiment().code);
  file_.follow(own ? own->source : KernelSource{});
}

bool KernelDocument::load() {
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
  if (!experiment.is<UserKernel>()) return tr("Built in. Type to change it.");
  const QString name = toQt(experiment.kernel().source.fileName).section('/', -1);
  if (name.isEmpty()) return tr("Edited, not saved");
  return file_.savedText() == text_ ? name : tr("%1, not saved").arg(name);
}

bool KernelDocument::canRevert() const {
  const Experiment& experiment = workspace_.experiment();
  return experiment.is<UserKernel>() && (!experiment.operation.empty() || file_.savedText().value_or(text_) != text_);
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
  if (workspace_.experiment().is<BuiltIn>()) builtInText_ = before;
  setText(text_);
}

/// Another kernel in place of the whole text has nothing to do with the old one's arguments and reference.
void KernelDocument::takePaste(const std::string& text) {
  const Experiment cleared = *std::exchange(beforeClearing_, std::nullopt);
  if (beforePaste_ && text == textBeforePaste_) {
    notice_.hide();
    return workspace_.setExperiment(*std::exchange(beforePaste_, std::nullopt));
  }
  if (!toQt(text).contains("__global__") || (!kernelName_.empty() && definesKernel(text, kernelName_))) {
    return setText(text);
  }
  beforePaste_ = cleared;
  textBeforePaste_ = textBeforeClearing_;
  builtInText_.reset();
  workspace_.setExperiment(
      ownKernel(cleared, {cleared.is<UserKernel>() ? cleared.kernel().source.fileName : "", text}));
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

void KernelDocument::setText(const std::string& text) {
  const Preview* preview = workspace_.preview();
  workspace_.edit([&](Experiment& experiment) {
    if (experiment.is<BuiltIn>() && preview) experiment.implementation = preview->experiment.implementation;
    UserKernel& kernel = experiment.is<UserKernel>() ? experiment.kernel() : experiment.code.emplace<UserKernel>();
    kernel.source.text = text;
    kernel.insist = false;
    if (kernel.arguments.empty()) kernel.arguments = {guessTheRest()};
    const bool isBuiltInAgain = builtInText_ && kernel == UserKernel{{.text = *builtInText_}, {guessTheRest()}};
    if (isBuiltInAgain && !experiment.operation.empty()) experiment.code = BuiltIn{};
  });
}

void KernelDocument::takeChangeOnDisk(const std::string& before) {
  const UserKernel* own = std::get_if<UserKernel>(&workspace_.experiment().code);
  if (own->source.text == file_.savedText()) return;
  const QString name = toQt(own->source.fileName).section('/', -1);
  const auto reload = [this] {
    conflictsWithDisk_ = false;
    if (file_.savedText()) setText(*file_.savedText());
  };
  conflictsWithDisk_ = own->source.text != before;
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

void KernelDocument::open(const QString& path) {
  try {
    KernelSource source = readKernelFile(path.toStdString());
    file_.follow({});
    workspace_.openExperiment(ownKernel(workspace_.experiment(), std::move(source)));
    followFile();
    notice_.hide();
  } catch (const Refusal& why) {
    notice_.post(Look::Bad, toQt(why.message()));
  }
}

void KernelDocument::save() { file_.savedText() ? saveTo(workspace_.experiment().kernel().source.fileName) : saveAs(); }

void KernelDocument::saveAs() {
  const QString name = kernelName_.empty() ? "kernel" : toQt(kernelName_).section(QRegularExpression("[<(]"), 0, 0);
  askWhereToSave(&editor_, tr("Save the kernel"), name + ".cu", {},
                 [this](const QString& path) { saveTo(path.toStdString()); });
}

void KernelDocument::saveTo(const std::string& path) {
  if (!load()) return;
  try {
    file_.save({path, text_});
  } catch (const Refusal& why) {
    return notice_.post(Look::Bad, toQt(why.message()));
  }
  notice_.hide();
  conflictsWithDisk_ = false;
  workspace_.edit([&](Experiment& experiment) {
    if (!experiment.is<UserKernel>()) experiment.code = UserKernel{{.text = text_}, {guessTheRest()}};
    experiment.kernel().source.fileName = path;
  });
}

void KernelDocument::revert() {
  if (!canRevert()) return;
  notice_.hide();
  if (file_.savedText().value_or(text_) != text_) return setText(*file_.savedText());
  workspace_.edit([](Experiment& experiment) { experiment.code = BuiltIn{}; });
}

}  // namespace warpglass::gui
