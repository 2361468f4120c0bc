#include "core/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>

#include "core/keeper/orders.h"

namespace warpglass {

std::string_view keeperProgram();

namespace {

Refusal cannotStartAny() { return Refusal(say("Cannot start another process: %1.", systemMessage())); }

/// Gives a new process these descriptors, by its own numbers, and no others.
class DescriptorActions {
 public:
  explicit DescriptorActions(const std::map<int, int>& descriptors) {
    const int end = descriptors.rbegin()->first + 1;
    // From copies above all the numbers, so that no move overwrites the source of a later one.
    for (const auto& [theirs, ours] : descriptors)
      copies_[theirs] = FileDescriptor(::fcntl(ours, F_DUPFD_CLOEXEC, end));
    posix_spawn_file_actions_init(&actions_);
    for (int number = 0; number < end; ++number) {
      if (const FileDescriptor& copy = copies_[number]) {
        posix_spawn_file_actions_adddup2(&actions_, copy.number(), number);
      } else if (number <= STDERR_FILENO) {
        posix_spawn_file_actions_addopen(&actions_, number, "/dev/null", O_RDWR, 0);
      } else {
        posix_spawn_file_actions_addclose(&actions_, number);
      }
    }
    posix_spawn_file_actions_addclosefrom_np(&actions_, end);
  }
  DescriptorActions(const DescriptorActions&) = delete;
  DescriptorActions& operator=(const DescriptorActions&) = delete;
  ~DescriptorActions() { posix_spawn_file_actions_destroy(&actions_); }

  posix_spawn_file_actions_t* get() { return &actions_; }

 private:
  std::map<int, FileDescriptor> copies_;
  posix_spawn_file_actions_t actions_{};
};

/// The keeper starts with every signal blocked, and keeps them so: only its socket tells it when to end.
keeper::Started startKeeper(const ProcessOptions& options, const FileDescriptor& socket) {
  static const FileDescriptor program = memoryFile("warpglass-keeper", keeperProgram());
  std::map<int, int> descriptors = options.descriptors;
  const int socketNumber = std::max(STDERR_FILENO, descriptors.empty() ? 0 : descriptors.rbegin()->first) + 1;
  descriptors[socketNumber] = socket.number();
  descriptors[socketNumber + 1] = program.number();
  DescriptorActions actions(descriptors);
  if (!options.folder.empty()) posix_spawn_file_actions_addchdir_np(actions.get(), options.folder.c_str());

  std::vector<std::string> words{"warpglass-keeper", std::to_string(socketNumber), options.scratch};
  for (const auto& [name, value] : options.variables) words.emplace_back(name).append("=").append(value);
  words.insert(words.end(), options.command.begin(), options.command.end());
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();

  sigset_t all, restored;
  sigfillset(&all);
  sigemptyset(&restored);
  for (const int signal : {SIGCHLD, SIGPIPE, SIGXFSZ}) sigaddset(&restored, signal);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  posix_spawnattr_setsigmask(&attributes, &all);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  const std::string path = "/proc/self/fd/" + std::to_string(socketNumber + 1);
  char** const variables = options.inheritsVariables ? environ : &arguments.back();
  keeper::Started started;
  started.error = posix_spawn(&started.id, path.c_str(), actions.get(), &attributes, arguments.data(), variables);
  posix_spawnattr_destroy(&attributes);
  return started;
}

}  // namespace

Process::Process(const ProcessOptions& options) {
  Channel channel = openChannel();
  keeper_ = std::move(channel.ours);
  keeper_.sendValue(keeper::Orders{options.limits, static_cast<int>(options.variables.size()), options.sharesTerminal,
                                   options.endsGently});
  keeper::Started started = startKeeper(options, std::exchange(channel.theirs, {}));
  if (started.error == 0) {
    keeperId_ = started.id;
    if (!keeper_.readValue(started)) started.error = ECHILD;
    if (started.error != 0) awaitEnding();
  }
  if (started.error != 0) {
    throw Refusal(say("Cannot start %1: %2.", options.command.front(), systemMessage(started.error)));
  }
  id_ = started.id;
}

void Process::kill() const { keeper_.sendValue('!'); }

Ending Process::end() {
  kill();
  return awaitEnding();
}

Ending Process::wait(const std::stop_token& stop) {
  const std::stop_callback killer(stop, [this] { kill(); });
  const Ending ending = awaitEnding();
  if (stop.stop_requested()) throw Stopped();
  return ending;
}

std::optional<Ending> Process::waitFor(std::chrono::milliseconds patience) {
  pollfd watched{keeper_.number(), POLLIN};
  if (TEMP_FAILURE_RETRY(::poll(&watched, 1, static_cast<int>(patience.count()))) <= 0) return std::nullopt;
  return awaitEnding();
}

Ending Process::awaitEnding() {
  if (ending_) return *ending_;
  Ending ending;
  if (!keeper_.readValue(ending)) ending = {Ending::Cause::Signal, SIGKILL};  // Which the keeper's own death sends it.
  TEMP_FAILURE_RETRY(::waitpid(keeperId_, nullptr, 0));
  return ending_.emplace(ending);
}

Text describeEnding(const Ending& ending) {
  switch (ending.cause) {
    case Ending::Cause::Exit: return say("It ended with status %1.", ending.number);
    case Ending::Cause::Signal:
      return say("It was ended by signal %1 (%2).", ending.number, ::strsignal(ending.number));
    case Ending::Cause::Time:
    case Ending::Cause::ProcessorTime: return say("It took too long, and was ended.");
    case Ending::Cause::Memory: return say("It took too much memory, and was ended.");
    case Ending::Cause::Processes: return say("It started too many processes, and was ended.");
    case Ending::Cause::Output: return say("It printed too much, and was ended.");
  }
  return {};
}

Channel openChannel() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw cannotStartAny();
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

FileDescriptor memoryFile(const char* name, std::string_view bytes) {
  FileDescriptor file(::memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file || !file.writeAll(bytes)) throw cannotStartAny();
  ::fcntl(file.number(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL);
  return file;
}

FinishedProcess runToEnd(ProcessOptions options, const std::stop_token& stop, std::size_t mostOutputBytes) {
  if (stop.stop_requested()) throw Stopped();
  // A pipe, because a socket cannot be opened again as /dev/stdout.
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw cannotStartAny();
  FileDescriptor ours(ends[0]), theirs(ends[1]);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) options.descriptors.emplace(stream, theirs.number());
  Process process(options);
  theirs = {};
  const std::stop_callback killer(stop, [&] { process.kill(); });
  std::string output = ours.readAll(mostOutputBytes + 1);
  if (output.size() <= mostOutputBytes) return {process.wait(stop), std::move(output)};
  output.resize(mostOutputBytes);
  return {{Ending::Cause::Output, SIGKILL}, std::move(output)};
}

}  // namespace warpglass
