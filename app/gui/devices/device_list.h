// Choosing where experiments run: a GPU here, the simulator, or a GPU on a server.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "devices/tool_list.h"
#include "model/workspace.h"

namespace warpglass::gui {

class Notice;

/// One server is connected at a time. Leaving it ends its command, and so frees its place in a cluster.
class DeviceList : public ToolList {
 public:
  /// The workspace's engine is taken to be this computer's.
  DeviceList(Workspace& workspace, Notice& notice);

  /// Turns to the engine that the command starts. Throws Refusal for a command that cannot be split.
  void connectTo(const QString& command, const DeviceChoice& device = {});

 private:
  enum class Link { None, Connecting, Connected, Failed };

  void useThisComputer(const DeviceChoice& device);
  void listRemoteDevices();
  void showFailure(const Refusal& why);
  void mentionSimulator();
  void askForCommand();
  const QString& serverCommand() const { return workspace_.remoteCommand(); }
  void refresh();
  void addEntry(const QString& label, const QString& help, std::function<void()> choose);
  void addDevices(const std::vector<DeviceInfo>& devices, bool remote);

  Workspace& workspace_;
  Notice& notice_;
  const std::shared_ptr<Engine> localEngine_;
  Asker localLister_, remoteLister_;
  std::vector<DeviceInfo> localDevices_, remoteDevices_;
  Link link_ = Link::None;
  DeviceChoice listedChoice_;
  std::vector<std::function<void()>> entries_;
  std::stop_source serverLeft_;
};

}  // namespace warpglass::gui
