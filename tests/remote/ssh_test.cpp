// Against a real sshd on loopback, with keys and settings of its own.
#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "core/process.h"
#include "remote/servers.h"

namespace warpglass::testing {
namespace {

constexpr const char* kSshd = "/usr/sbin/sshd";

int freeLoopbackPort() {
  const FileDescriptor socket(::socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  EXPECT_EQ(::bind(socket.number(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ::getsockname(socket.number(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

class Ssh : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(kSshd)) GTEST_SKIP() << "This test needs Debian's package openssh-server.";
    if (::geteuid() == 0) std::filesystem::create_directories("/run/sshd");  // Root's sshd insists on it.
    folder.write("banner", "Authorised users only.\n");
    folder.write("sshd_config", fmt::format("ListenAddress 127.0.0.1:{1}\nHostKey \"{0}/host\"\nBanner \"{0}/banner\"\n"
                                            "AuthorizedKeysFile \"{0}/user.pub\"\nPidFile \"{0}/sshd.pid\"\n"
                                            "AuthenticationMethods publickey\nStrictModes no\n",
                                            folder.path(), port));
    const std::string start = fmt::format(R"sh(
      for key in host user stranger; do ssh-keygen -q -t ed25519 -N '' -f $key; done
      echo "[127.0.0.1]:{} $(cat host.pub)" >known_hosts
      exec {} -D -E "$PWD/log" -f "$PWD/sshd_config")sh",
                                          port, kSshd);
    sshd.emplace(ProcessOptions{{folder.writeScript("start", start)}});
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "sshd.pid"); })) << folder.read("log");
  }

  std::unique_ptr<Engine> logIn(const std::string& key, const std::string& options = "") const {
    const std::string server = folder.writeScript("server", "echo 'Welcome to the lab'; " + becomeCommandLine("serve"));
    const std::string ssh = fmt::format(
        "echo $$ >ssh.pid; exec ssh -F none -o BatchMode=yes -o IdentitiesOnly=yes -o IdentityAgent=none "
        "-o UserKnownHostsFile=known_hosts -i {} -p {} {} 127.0.0.1 {}",
        key, port, options, joinCommand({joinCommand({server})}));
    return makeEngine({.remoteCommand = joinCommand({folder.writeScript("client", ssh)})});
  }

  ScratchFolder folder;
  const int port = freeLoopbackPort();
  std::optional<Process> sshd;
};

TEST_F(Ssh, RunsThereSurvivesADroppedLinkAndLeavesNothingRunning) {
  std::unique_ptr<Engine> lab = logIn("user");
  const Result result = lab->ask(warpglass::Run{smallSum()}, {});
  EXPECT_EQ(lab->ask(ReadTensor{result.id, "c"}, {}), engine().ask(ReadTensor{run(smallSum()).id, "c"}, {}));

  const Context dropping = onceUnderWay([&] { ::kill(std::stoi(folder.read("ssh.pid")), SIGKILL); });
  EXPECT_THAT([&] { lab->ask(warpglass::Run{longProduct()}, dropping); }, RefusesWith("was lost"));
  EXPECT_TRUE(ends(serverIn(folder)));

  EXPECT_EQ(lab->ask(warpglass::Run{smallSum()}, {}).verdict, Verdict::Pass);
  lab.reset();
  EXPECT_TRUE(ends(serverIn(folder)));
}

TEST_F(Ssh, ExplainsAWrongKeyAndATerminal) {
  EXPECT_THAT([&] { logIn("stranger")->ask(ListDevices{}, {}); }, RefusesWith("Permission denied"));
  EXPECT_THAT([&] { logIn("user", "-tt")->ask(ListDevices{}, {}); }, RefusesWith("-t for ssh"));
}

}  // namespace
}  // namespace warpglass::testing
