// Linked into a program that runs on a GPU. It has CUPTI report the runtime's calls and the device's work, and passes
// them on to the engine.
#include <cupti.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <span>
#include <string_view>

#include "program/tracer/event.h"

namespace warpglass::tracer {
namespace {

struct Range {
  std::uintptr_t base = 0, begin = UINTPTR_MAX, end = 0;

  bool holds(const void* instruction) const {
    const auto address = reinterpret_cast<std::uintptr_t>(instruction);
    return address >= begin && address < end;
  }
};

int engine = -1;
Range executable, runtime;
std::atomic<std::uint32_t> defaultStream = 0;

/// One write, which a socket does not mix with another thread's at this size. Safe in a signal handler.
void send(Event event, std::string_view name) {
  std::array<char, sizeof event + kMaxNameBytes> bytes;
  event.nameBytes = name.copy(bytes.data() + sizeof event, kMaxNameBytes);
  event.defaultStream = defaultStream;
  std::memcpy(bytes.data(), &event, sizeof event);
  const int error = errno;
  TEMP_FAILURE_RETRY(::send(engine, bytes.data(), sizeof event + event.nameBytes, MSG_NOSIGNAL));
  errno = error;
}

int noteRange(dl_phdr_info* object, std::size_t, void*) {
  const std::string_view name = object->dlpi_name;
  if (!name.empty() && name.find("libcudart.so") == std::string_view::npos) return 0;
  Range& range = name.empty() ? executable : runtime;
  range.base = object->dlpi_addr;
  for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    range.begin = std::min<std::uintptr_t>(range.begin, range.base + segment.p_vaddr);
    range.end = std::max<std::uintptr_t>(range.end, range.base + segment.p_vaddr + segment.p_memsz);
  }
  return 0;
}

void addFrames(Event& event) {
  std::array<void*, 96> stack{};
  const int depth = ::backtrace(stack.data(), stack.size());
  std::size_t kept = 0;
  for (int index = 1; index < depth && kept < event.frames.size(); ++index) {
    if (!executable.holds(stack[index])) continue;
    if (kept == 0) event.byLibrary = !runtime.holds(stack[index - 1]);
    // A return address lies just after its call; the instruction that faulted is its own.
    const bool faulted = event.kind == Event::Kind::Signal && kept == 0;
    event.frames[kept++] = reinterpret_cast<std::uintptr_t>(stack[index]) - executable.base - (faulted ? 0 : 1);
  }
}

std::uint64_t addressOf(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

template <class Parameters>
const Parameters& given(const CUpti_CallbackData& call) {
  return *static_cast<const Parameters*>(call.functionParams);
}

void addStream(Event& event, const CUpti_CallbackData& call, cudaStream_t stream) {
  event.hasStream = cuptiGetStreamIdEx(call.context, stream, 0, &event.stream) == CUPTI_SUCCESS;
}

/// Functions of one family start with the same parameters, whatever follows those.
void addArguments(Event& event, std::string_view function, const CUpti_CallbackData& call) {
  const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, function) > 0;
  };
  if (isOneOf({"cudaMalloc", "cudaMallocManaged", "cudaMallocHost", "cudaHostAlloc", "cudaMallocAsync"})) {
    const auto& [pointer, bytes] = given<cudaMalloc_v3020_params>(call);
    event.to = addressOf(*pointer);
    event.bytes = bytes;
  } else if (function == "cudaMallocPitch") {
    const auto& [pointer, pitch, width, height] = given<cudaMallocPitch_v3020_params>(call);
    event.to = addressOf(*pointer);
    event.pitchBytes = *pitch;
    event.bytes = *pitch * height;
  } else if (isOneOf({"cudaFree", "cudaFreeHost", "cudaFreeAsync", "cudaMemset", "cudaMemsetAsync", "cudaMemset2D"})) {
    event.to = addressOf(given<cudaFree_v3020_params>(call).devPtr);
  } else if (isOneOf({"cudaMemcpy", "cudaMemcpyAsync"})) {
    const auto& copy = given<cudaMemcpy_v3020_params>(call);
    event.to = addressOf(copy.dst);
    event.from = addressOf(copy.src);
    event.bytes = copy.count;
  } else if (isOneOf({"cudaMemcpy2D", "cudaMemcpy2DAsync"})) {
    const auto& copy = given<cudaMemcpy2D_v3020_params>(call);
    event.to = addressOf(copy.dst);
    event.from = addressOf(copy.src);
    event.bytes = copy.width * copy.height;
  } else if (function == "cudaStreamSynchronize") {
    addStream(event, call, given<cudaStreamSynchronize_v3020_params>(call).stream);
  } else if (function == "cudaEventRecord") {
    event.to = addressOf(given<cudaEventRecord_v3020_params>(call).event);
    addStream(event, call, given<cudaEventRecord_v3020_params>(call).stream);
  } else if (function == "cudaStreamWaitEvent") {
    event.to = addressOf(given<cudaStreamWaitEvent_v3020_params>(call).event);
    addStream(event, call, given<cudaStreamWaitEvent_v3020_params>(call).stream);
  } else if (function == "cudaEventSynchronize") {
    event.to = addressOf(given<cudaEventSynchronize_v3020_params>(call).event);
  }
}

void flush() { cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED); }

void CUPTIAPI onCall(void*, CUpti_CallbackDomain, CUpti_CallbackId, const void* data) {
  const auto& call = *static_cast<const CUpti_CallbackData*>(data);
  std::string_view function = call.functionName;
  function.remove_prefix(function.find_first_not_of('_'));
  function = function.substr(0, function.find('_'));
  // These return no status, or are nvcc's own.
  if (function.starts_with("cudaGetError") || function == "cudaCreateChannelDesc" || function == "cudaGetKernel" ||
      function.ends_with("CallConfiguration")) {
    return;
  }
  if (call.callbackSite == CUPTI_API_ENTER) {
    if (function == "cudaDeviceReset") flush();
    cuptiGetTimestamp(call.correlationData);
    return;
  }
  Event event{.correlation = call.correlationId,
              .status = *static_cast<const cudaError_t*>(call.functionReturnValue),
              .thread = static_cast<std::uint32_t>(::gettid()),
              .startNs = *call.correlationData};
  cuptiGetTimestamp(&event.endNs);
  if (std::uint32_t stream = 0;
      defaultStream == 0 && call.context && cuptiGetStreamIdEx(call.context, nullptr, 0, &stream) == CUPTI_SUCCESS) {
    defaultStream = stream;
  }
  // After the first call, so that it runs before the runtime's own handlers take the device down.
  static std::once_flag once;
  std::call_once(once, [] { std::atexit(flush); });
  if (event.status == cudaSuccess) addArguments(event, function, call);
  addFrames(event);
  send(event, function);
}

template <class Activity>
Event eventOf(Event::Kind kind, const Activity& work) {
  return {.kind = kind,
          .correlation = work.correlationId,
          .hasStream = 1,
          .stream = work.streamId,
          .startNs = work.start,
          .endNs = work.end};
}

template <class Activity>
void sendTransfer(const CUpti_Activity* record) {
  const auto& work = *reinterpret_cast<const Activity*>(record);
  Event event = eventOf(Event::Kind::Transfer, work);
  event.bytes = work.bytes;
  send(event, {});
}

void sendKernel(const CUpti_Activity* record) {
#if CUDART_VERSION >= 13000
  const auto& kernel = *reinterpret_cast<const CUpti_ActivityKernel10*>(record);
#else
  const auto& kernel = *reinterpret_cast<const CUpti_ActivityKernel9*>(record);
#endif
  Event event = eventOf(Event::Kind::Kernel, kernel);
  event.grid = {kernel.gridX, kernel.gridY, kernel.gridZ};
  event.block = {kernel.blockX, kernel.blockY, kernel.blockZ};
  event.registers = kernel.registersPerThread;
  event.sharedBytes = kernel.dynamicSharedMemory;
  event.staticSharedBytes = kernel.staticSharedMemory;
  event.localBytes = static_cast<std::int32_t>(kernel.localMemoryPerThread);
  send(event, kernel.name ? kernel.name : "");
}

void CUPTIAPI giveBuffer(std::uint8_t** buffer, std::size_t* bytes, std::size_t* mostRecords) {
  *bytes = std::size_t{1} << 20;
  *buffer = static_cast<std::uint8_t*>(std::malloc(*bytes));
  *mostRecords = 0;
}

void CUPTIAPI takeBuffer(CUcontext, std::uint32_t, std::uint8_t* buffer, std::size_t, std::size_t filledBytes) {
  for (CUpti_Activity* record = nullptr; cuptiActivityGetNextRecord(buffer, filledBytes, &record) == CUPTI_SUCCESS;) {
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) sendKernel(record);
    if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) sendTransfer<CUpti_ActivityMemcpy6>(record);
    if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) sendTransfer<CUpti_ActivityMemset4>(record);
  }
  std::free(buffer);
}

void onSignal(int signal) {
  Event event{.kind = Event::Kind::Signal, .status = signal};
  addFrames(event);
  send(event, {});
  ::raise(signal);
}

bool succeeds(CUptiResult result) {
  const char* name = "";
  if (result != CUPTI_SUCCESS && cuptiGetResultString(result, &name) == CUPTI_SUCCESS)
    send({Event::Kind::Trouble}, name);
  return result == CUPTI_SUCCESS;
}

[[gnu::constructor]] void start() {
  const char* number = std::getenv(kSocketVariable);
  if (!number) return;
  engine = std::atoi(number);
  ::fcntl(engine, F_SETFD, FD_CLOEXEC);
  ::unsetenv(kSocketVariable);
  // Its output is a pipe, and a crash must not cost what it has printed.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  ::dl_iterate_phdr(noteRange, nullptr);

  Event warmUp;
  addFrames(warmUp);  // The first backtrace loads a library, which a signal handler must not.
  struct sigaction fatal{};
  fatal.sa_handler = onSignal;
  fatal.sa_flags = SA_RESETHAND;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) ::sigaction(signal, &fatal, nullptr);

  CUpti_SubscriberHandle subscriber = nullptr;
  if (!succeeds(cuptiSubscribe(&subscriber, onCall, nullptr)) ||
      !succeeds(cuptiEnableDomain(1, subscriber, CUPTI_CB_DOMAIN_RUNTIME_API)) ||
      !succeeds(cuptiActivityRegisterCallbacks(giveBuffer, takeBuffer))) {
    return;
  }
  for (const auto kind :
       {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMSET}) {
    if (!succeeds(cuptiActivityEnable(kind))) return;
  }
}

}  // namespace
}  // namespace warpglass::tracer
