// The engine's one entrance: ask a request, get its answer.
#pragma once

#include <memory>
#include <utility>
#include <variant>

namespace warpglass {

struct Context;

template <class Request>
struct Reply {
  typename Request::Answer answer;
};

template <class Request>
struct Call {
  const Request& request;
  Reply<Request>& reply;
};

/// Every request. Each is a plain value that names its `Answer`, so one mechanism carries them all to another process.
using AnyCall = std::variant<
    // requests.h
    Call<struct ListDevices>,         //
    Call<struct PreviewRun>,          //
    Call<struct ForecastSimulation>,  //
    Call<struct EstimateRun>,         //
    Call<struct Run>,                 //
    Call<struct RepeatRun>,           //
    Call<struct ReadErrorMap>,        //
    Call<struct ReadElement>,         //
    Call<struct ReadValues>,          //
    Call<struct ReadTensor>,          //
    Call<struct WriteHostProgram>,    //
    Call<struct MeasureRoofs>,
    // signature.h
    Call<struct ReadSignature>,  //
    Call<struct ExtractLaunch>,
    // mapping.h
    Call<struct ObserveLaunch>,  //
    Call<struct ReadLaunchMap>,  //
    Call<struct ReadWriters>,    //
    Call<struct CompileFor>,
    // speed.h
    Call<struct ExplainSpeed>,  //
    Call<struct ReadMachineCode>,
    // buffers.h
    Call<struct ReadBuffers>,  //
    Call<struct ReadBufferValues>,
    // traces.h
    Call<struct InspectThreads>,  //
    Call<struct TraceAccesses>,   //
    Call<struct TraceBlock>>;

/// Safe to call from several threads: runs take turns, and questions are answered beside them.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Blocks until there is an answer. Throws Refusal, or Stopped when the context asked for that.
  template <class Request>
  typename Request::Answer ask(const Request& request, const Context& context) {
    Reply<Request> reply;
    answer(AnyCall(std::in_place_type<Call<Request>>, Call<Request>{request, reply}), context);
    return std::move(reply.answer);
  }

  virtual void answer(const AnyCall& call, const Context& context) = 0;
};

/// An engine that does everything in this process.
std::unique_ptr<Engine> makeLocalEngine();

}  // namespace warpglass
