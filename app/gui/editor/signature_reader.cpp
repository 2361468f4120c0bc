#include "editor/signature_reader.h"

namespace warpglass::gui {

std::shared_ptr<SignatureReader> SignatureReader::of(Workspace& workspace) {
  auto* existing = workspace.findChild<SignatureReader*>();
  return existing ? existing->shared_from_this() : std::make_shared<SignatureReader>(workspace);
}

SignatureReader::SignatureReader(Workspace& workspace)
    : QObject(&workspace), workspace_(workspace), asker_(workspace.link()) {
  constexpr int kTypingPauseMs = 400;
  pause_.setSingleShot(true);
  pause_.setInterval(kTypingPauseMs);
  connect(&pause_, &QTimer::timeout, this, &SignatureReader::read);
  connect(&workspace, &Workspace::engineChanged, this, [this] {
    pause_.stop();
    asked_.reset();
  });
  connect(&workspace, &Workspace::experimentChanged, this, &SignatureReader::read);
  connect(&workspace, &Workspace::previewChanged, this, &SignatureReader::read);
  connect(&workspace, &Workspace::resultChanged, this, [this] {
    pause_.stop();
    read();
  });
  read();
}

void SignatureReader::holdOff() { pause_.start(); }

void SignatureReader::readBuiltIns(bool wanted) {
  readsBuiltIns_ = wanted;
  read();
}

void SignatureReader::read() {
  const Experiment& experiment = workspace_.experiment();
  if (!workspace_.mayRunExperiment() || experiment.is<UserProgram>() || (experiment.is<BuiltIn>() && !readsBuiltIns_)) {
    asker_.cancel();
    if (std::exchange(asked_, std::nullopt)) take({});
    return;
  }
  if (pause_.isActive() || asked_ == experiment) return;
  asked_ = experiment;
  asker_.ask(
      ReadSignature{experiment}, [this](Signature signature) { take(std::move(signature)); },
      [this](const Refusal& why) { take({.whyNoEntry = why.message()}); });
}

void SignatureReader::take(Signature signature) {
  signature_ = std::move(signature);
  answered_ = asked_;
  emit changed();
}

}  // namespace warpglass::gui
