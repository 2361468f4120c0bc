#include "program/runtime/functions.h"

#include <cuda_runtime_api.h>

#include "core/strings.h"
#include "program/runtime/library_calls.h"

namespace warpglass::runtime {
namespace {

const Functions& runtimeFunctions() {
  static const Functions all = [] {
    Functions functions;
    for (const auto add : {addArrayFunctions, addCopyFunctions, addDeviceFunctions, addGraphFunctions,
                           addKernelFunctions, addMemoryFunctions, addNodeFunctions, addStreamFunctions}) {
      add(functions);
    }
    return functions;
  }();
  return all;
}

struct Declining {
  std::string_view prefix, name;
  int status;
};

/// How each of NVIDIA's libraries says that it does not support something. The driver's prefix is in all the others.
constexpr Declining kDeclinings[] = {
    {"cufft", "CUFFT_NOT_SUPPORTED", 16},
    {"cusolver", "CUSOLVER_STATUS_NOT_SUPPORTED", 9},
    {"nvrtc", "NVRTC_ERROR_INTERNAL_ERROR", 11},
    {"nccl", "ncclInternalError", 3},
    {"cuda", "cudaErrorNotSupported", cudaErrorNotSupported},
    {"", "CUDA_ERROR_NOT_SUPPORTED", cudaErrorNotSupported},
};

Functions::Returned decline(Call& call) {
  const Declining& declining =
      *std::ranges::find_if(kDeclinings, [&](const Declining& one) { return call.function.starts_with(one.prefix); });
  call.entry.status = declining.name;
  call.entry.failed = true;
  call.report(FindingKind::Unsupported, Severity::Error, say("The simulator does not support %1.", call.function),
              say("Run the program on a GPU, or do without it."));
  if (declining.prefix == "cuda") call.thread.lastError = cudaErrorNotSupported;
  if (contains(call.function, "ErrorString") && declining.prefix != "")
    return Functions::bytesOf(call.keep(declining.name));
  return Functions::bytesOf(declining.status);
}

Functions::Returned noteFailure(Call& call, const Failure& failure) {
  call.thread.lastError = failure.status;
  call.entry.status = cudaGetErrorName(failure.status);
  call.entry.failed = true;
  if (!failure.why.empty()) {
    const Text message = call.entry.kind == ProgramCall::Kind::Launch && !call.entry.detail.empty()
                             ? say("%1%2 is not launched, and the status is %3. %4", call.entry.function,
                                   call.entry.detail, call.entry.status, failure.why)
                             : say("%1 fails with %2. %3", call.function, call.entry.status, failure.why);
    call.report(failure.kind, Severity::Error, message, failure.remedy);
  }
  return Functions::bytesOf(failure.status);
}

Functions::Returned serveCall(Call& call, std::string_view symbol, std::span<const std::byte> arguments) {
  const Functions::Served* served = runtimeFunctions().find(symbol);
  if (!served) return decline(call);
  try {
    if (served->afterFault == Functions::After::Fails) {
      if (call.session.hostKnowsOfFault) fail(call.session.fault, {});
      if (call.thread.inCallback) {
        fail(cudaErrorNotPermitted, say("A stream's callback may not call CUDA."),
             say("Let the callback tell another thread to make the call."));
      }
    }
    Functions::Returned returned = served->serve(call, arguments);
    return returned.empty() ? Functions::bytesOf(cudaSuccess) : returned;
  } catch (const Failure& failure) {
    return noteFailure(call, failure);
  } catch (const Refusal& refusal) {
    return noteFailure(call, {cudaErrorNotSupported, refusal.message(), {}, FindingKind::Unsupported});
  } catch (const std::bad_alloc&) {
    return noteFailure(call, {cudaErrorMemoryAllocation, say("The simulator has run out of memory."),
                              say("Make the problem smaller.")});
  }
}

}  // namespace

Functions::Returned dispatch(Session& session, HostThread& thread, const Request& request) {
  std::string name = request.name;
  if (!isIdentifier(name)) throw Garbled();
  const bool defaultsToOwnStream = name.ends_with("_ptsz") || name.ends_with("_ptds");
  if (defaultsToOwnStream) name.resize(name.rfind('_'));
  const std::string symbol = name;
  // The program's text has no such suffix.
  if (name.starts_with("cuda") && (name.ends_with("_v2") || name.ends_with("_v3"))) name.resize(name.rfind('_'));
  const bool isLibrarys = library::Libraries::owns(name);
  if (isLibrarys) name = library::Libraries::spelt(request.name);
  Call call(session, thread, std::move(name), session.sources.lineOf(request.frames), defaultsToOwnStream);
  try {
    Functions::Returned returned = isLibrarys ? serveLibraryCall(call, request.name, request.arguments)
                                              : serveCall(call, symbol, request.arguments);
    call.list();
    return returned;
  } catch (...) {
    // The call that the run ended in is the one that most needs to be seen.
    call.list();
    throw;
  }
}

}  // namespace warpglass::runtime
