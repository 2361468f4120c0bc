#include "devices/device_list.h"

#include <QAbstractItemView>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>

#include "model/words.h"
#include "view/notice.h"
#include "view/theme.h"
#include "warpglass/remote.h"

namespace warpglass::gui {
namespace {

/// Ends the questions that are under way once the server is left. One that is silent would hold them for ever.
class LeavableEngine final : public Engine {
 public:
  LeavableEngine(std::unique_ptr<Engine> server, std::stop_token left)
      : server_(std::move(server)), left_(std::move(left)) {}

  void answer(const AnyCall& call, const Context& context) override {
    std::stop_source either;
    const auto stop = [&either] { either.request_stop(); };
    const std::stop_callback whenStopped(context.stop, stop), whenLeft(left_, stop);
    server_->answer(call, {either.get_token(), context.onProgress});
  }

 private:
  std::unique_ptr<Engine> server_;
  std::stop_token left_;
};

constexpr const char* kServersKey = "devices/servers";
constexpr const char* kToldOfSimulatorKey = "devices/toldOfSimulator";
constexpr int kMostServers = 8;

QStringList knownServers() { return QSettings().value(kServersKey).toStringList(); }

void rememberServer(const QString& command) {
  QStringList servers = knownServers();
  servers.removeAll(command);
  servers.prepend(command);
  QSettings().setValue(kServersKey, servers.mid(0, kMostServers));
}

QString shortServerName(QString command) { return command.remove(" warpglass-cli serve").left(40); }

DeviceChoice choiceOf(const DeviceInfo& device) {
  return device.isGpu() ? DeviceChoice{DeviceChoice::Kind::Gpu, device.index}
                        : DeviceChoice{DeviceChoice::Kind::Simulator};
}

}  // namespace

DeviceList::DeviceList(Workspace& workspace, Notice& notice)
    : workspace_(workspace),
      notice_(notice),
      localEngine_(workspace.link().engine()),
      localLister_(workspace.link()),
      remoteLister_(workspace.link()) {
  setObjectName("devices");
  setAccessibleName(tr("Device"));
  setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(14);
  connect(this, &QComboBox::activated, this, [this](int index) {
    const std::function<void()> choose = entries_.at(index);
    choose();
    refresh();
  });
  connect(&workspace, &Workspace::experimentChanged, this, [this] {
    if (workspace_.experiment().device != listedChoice_) refresh();
  });
  // What it had to say about simulating gives its room back once the user is at work.
  connect(&workspace, &Workspace::activityChanged, this, [this] {
    if (link_ == Link::None && workspace_.shown() && workspace_.activity() != Workspace::Activity::Idle) notice_.hide();
  });
  connect(&workspace, &Workspace::runRefused, this, &DeviceList::showFailure);
  connect(&workspace, &Workspace::previewChanged, this, [this] {
    if (const Refusal* why = workspace_.refusal()) return showFailure(*why);
    // An answer shows that the engine has connected again by itself.
    if (link_ != Link::Failed || !workspace_.previewIsCurrent() || !workspace_.preview()) return;
    listRemoteDevices();
  });
  localLister_.work(
      [engine = localEngine_](Engine&, const Context& context) { return engine->ask(ListDevices{}, context); },
      [this](Machine machine) {
        localDevices_ = std::move(machine.devices);
        refresh();
        mentionSimulator();
      },
      [this](const Refusal& why) { notice_.post(Look::Bad, toQt(why.message())); });
  refresh();
}

void DeviceList::mentionSimulator() {
  const DeviceInfo& first = localDevices_.front();
  // A class sees it in the device list, and needs the room.
  if (first.isGpu() || link_ != Link::None || theme().presenting() || QSettings().value(kToldOfSimulatorKey).toBool())
    return;
  QSettings().setValue(kToldOfSimulatorKey, true);
  notice_.post(Look::Info,
               tr("Kernels run on the simulator, with a GPU's results and estimates of its times. %1")
                   .arg(toQt(first.whySimulating)),
               {{tr("Add remote GPU…"), [this] { askForCommand(); }}});
  connect(&themeSignals(), &ThemeSignals::changed, this, [this, said = notice_.message()] {
    if (theme().presenting() && notice_.message() == said) notice_.hide();
  });
}

void DeviceList::connectTo(const QString& command, const DeviceChoice& device) {
  std::unique_ptr<Engine> remote = makeEngine({.remoteCommand = command.toStdString()});
  std::exchange(serverLeft_, {}).request_stop();
  auto engine = std::make_shared<LeavableEngine>(std::move(remote), serverLeft_.get_token());
  link_ = Link::Connecting;
  workspace_.useEngine(std::move(engine), device, command);
  listRemoteDevices();
}

void DeviceList::listRemoteDevices() {
  link_ = Link::Connecting;
  remoteDevices_.clear();
  const auto showWaiting = [this](const Progress& progress) {
    notice_.post(Look::Info, (tr("Connecting with “%1”…").arg(serverCommand()) + ' ' + toQt(progress.note)).trimmed(),
                 {{tr("Cancel"), [this] { useThisComputer({}); }}});
  };
  showWaiting({});
  const auto showConnected = [this](Machine machine) {
    remoteDevices_ = std::move(machine.devices);
    link_ = Link::Connected;
    rememberServer(serverCommand());
    refresh();
    const DeviceInfo& first = remoteDevices_.front();
    if (first.isGpu()) return notice_.hide();
    notice_.post(Look::Warning,
                 tr("Connected, but the server has only the simulator. %1").arg(toQt(first.whySimulating)));
  };
  remoteLister_.ask(
      ListDevices{}, showConnected, [this](const Refusal& why) { showFailure(Refusal(why.message(), Culprit::Link)); },
      showWaiting);
  refresh();
}

void DeviceList::showFailure(const Refusal& why) {
  if (why.culprit() != Culprit::Link || link_ == Link::None) return;
  remoteLister_.cancel();
  link_ = Link::Failed;
  notice_.post(Look::Bad, toQt(why.message()),
               {{tr("Try again"), [this] { connectTo(serverCommand(), workspace_.experiment().device); }},
                {tr("Change the command…"), [this] { askForCommand(); }},
                {tr("Use this computer"), [this] { useThisComputer({}); }}});
  refresh();
}

void DeviceList::useThisComputer(const DeviceChoice& device) {
  remoteLister_.cancel();
  serverLeft_.request_stop();
  remoteDevices_.clear();
  link_ = Link::None;
  notice_.hide();
  workspace_.useEngine(localEngine_, device);
  refresh();
}

void DeviceList::askForCommand() {
  auto* dialog = new QDialog(window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(tr("Add remote GPU"));
  QLabel* help =
      makeLabel(tr("Give the command that starts Warpglass on the server. It runs with no shell and cannot ask "
                   "for a password, so log in with a key. For example:"));
  help->setWordWrap(true);
  auto* command = new QLineEdit(serverCommand());
  command->setAccessibleName(tr("Command"));
  auto* complaint = new Notice(Notice::Form::Box);
  auto* buttons = new QDialogButtonBox;
  buttons->addButton(tr("Connect"), QDialogButtonBox::AcceptRole);
  buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
  auto* layout = new QVBoxLayout(dialog);
  layout->addWidget(help);
  layout->addWidget(makeLabel(
      "ssh lab warpglass-cli serve\nssh cluster srun --gres=gpu:1 --unbuffered warpglass-cli serve", Look::Code));
  layout->addWidget(command);
  layout->addWidget(complaint);
  layout->addWidget(buttons);
  connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, dialog, [=, this] {
    if (command->text().trimmed().isEmpty()) return complaint->post(Look::Bad, tr("Type a command first."));
    try {
      connectTo(command->text().trimmed());
      dialog->accept();
    } catch (const Refusal& why) {
      complaint->post(Look::Bad, toQt(why.message()));
    }
  });
  dialog->open();
}

void DeviceList::addEntry(const QString& label, const QString& help, std::function<void()> choose) {
  addItem(label);
  setItemData(count() - 1, plainToolTip(help), Qt::ToolTipRole);
  entries_.push_back(std::move(choose));
}

void DeviceList::addDevices(const std::vector<DeviceInfo>& devices, bool remote) {
  const bool inUse = remote == (link_ != Link::None);
  for (const DeviceInfo& device : devices) {
    const DeviceChoice choice = choiceOf(device);
    QString label = device.isGpu() ? toQt(device.name) : tr("Simulator");
    if (device.isGpu() && devices.size() > 2) label += QString(" (%1)").arg(device.index);
    if (remote) label = tr("%1 on %2").arg(label, shortServerName(serverCommand()));
    const QString help = device.isGpu() ? toQt(byteSize(double(device.memoryBytes)))
                                        : tr("It runs the kernel's PTX on the CPU. %1").arg(toQt(device.whySimulating));
    addEntry(label, help, [=, this] {
      if (!inUse) return useThisComputer(choice);
      workspace_.edit([&](Experiment& experiment) {
        // A GPU is its own card, until the user says otherwise.
        experiment.device = {choice.kind, choice.index, device.isGpu() ? std::string() : experiment.device.card};
      });
    });
    const bool automatic = listedChoice_.kind == DeviceChoice::Kind::Auto && &device == &devices.front();
    const bool chosen = choice.kind == listedChoice_.kind && choice.index == listedChoice_.index;
    if (inUse && (automatic || chosen)) setCurrentIndex(count() - 1);
  }
}

void DeviceList::refresh() {
  listedChoice_ = workspace_.experiment().device;
  clear();
  entries_.clear();
  setPlaceholderText(localDevices_.empty() ? tr("Looking for devices…") : tr("Choose a device"));
  addDevices(localDevices_, false);
  if (link_ == Link::Connected) {
    addDevices(remoteDevices_, true);
  } else if (link_ != Link::None) {
    const bool failed = link_ == Link::Failed;
    addEntry((failed ? tr("Not connected: %1") : tr("Connecting: %1")).arg(shortServerName(serverCommand())),
             serverCommand(), [this, failed] {
               if (failed) connectTo(serverCommand());
             });
    setCurrentIndex(count() - 1);
  }
  for (const QString& server : knownServers()) {
    if (server != serverCommand())
      addEntry(tr("Connect: %1").arg(shortServerName(server)), server, [this, server] { connectTo(server); });
  }
  addEntry(tr("Add remote GPU…"), tr("Use a GPU on a server, through ssh or Slurm."), [this] { askForCommand(); });
  view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
  setToolTip(currentData(Qt::ToolTipRole).toString());
}

}  // namespace warpglass::gui
