#include "devices/compiler_offer.h"

#include <QMenu>
#include <QSettings>

#include "devices/fetch_dialog.h"
#include "model/words.h"
#include "model/workspace.h"
#include "shell/main_window.h"
#include "view/notice.h"

namespace warpglass::gui {

CompilerOffer::CompilerOffer(MainWindow& window)
    : QObject(&window),
      window_(window),
      notice_(window.addNotice()),
      entry_(new QAction(tr("Fetch NVIDIA's compiler…"), this)),
      looker_(window.workspace().link()) {
  connect(entry_, &QAction::triggered, this, &CompilerOffer::openDialog);
}

void CompilerOffer::look() {
  looker_.work([](Engine&, const Context&) { return findShortfall(); },
               [this](Shortfall found) {
                 shortfall_ = std::move(found);
                 if (shortfall_.compiler != Shortfall::Compiler::Complete) window_.runMenu().addAction(entry_);
                 // A server compiles for itself.
                 if (!window_.workspace().remoteCommand().isEmpty()) return;
                 shortfall_.compiler == Shortfall::Compiler::Missing ? openDialog() : mention();
               },
               [this](const Refusal& why) { notice_.post(Look::Bad, toQt(why.message())); });
}

void CompilerOffer::mention() {
  constexpr const char* kMentionedKey = "devices/mentionedShortfall";
  std::vector<Text> sentences = shortfall_.fromSystem;
  std::vector<Notice::Offer> offers;
  if (shortfall_.compiler == Shortfall::Compiler::Partial) {
    sentences.insert(sentences.begin(),
                     say("Estimates or whole programs need a part of NVIDIA's compiler that is missing, or unfit for "
                         "this system."));
    offers.push_back({entry_->text(), [this] { openDialog(); }});
  }
  const Text message = joined(sentences, " ");
  const QString english = QString::fromStdString(message.english());
  if (sentences.empty() || QSettings().value(kMentionedKey) == english) return;
  QSettings().setValue(kMentionedKey, english);
  notice_.post(Look::Warning, toQt(message), offers);
}

void CompilerOffer::openDialog() {
  try {
    auto* dialog = new FetchDialog(compilerDownload(), shortfall_.fromSystem, window_.workspace().link(), &window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, &CompilerOffer::useCompiler);
    dialog->open();
  } catch (const Refusal& why) {
    notice_.post(Look::Bad, toQt(why.message()));
  }
}

void CompilerOffer::useCompiler() {
  window_.runMenu().removeAction(entry_);
  notice_.hide();
  shortfall_.compiler = Shortfall::Compiler::Complete;
  mention();
  Workspace& workspace = window_.workspace();
  if (!workspace.remoteCommand().isEmpty() || workspace.activity() != Workspace::Activity::Idle) return;
  // The form and the views ask again what was refused.
  workspace.useEngine(workspace.link().engine(), workspace.experiment().device);
  if (!workspace.shown() && workspace.mayRunExperiment() && !workspace.question()) workspace.run();
}

}  // namespace warpglass::gui
