#include "remote/calls.h"

#include "io/codec.h"
#include "remote/connection.h"
#include "warpglass/buffers.h"
#include "warpglass/input_files.h"
#include "warpglass/requests.h"
#include "warpglass/signature.h"
#include "warpglass/speed.h"
#include "warpglass/traces.h"

namespace warpglass::remote {
namespace {

using codec::Format;

/// Visits the experiment that a request or an answer holds.
template <class T, class Visit>
void forEachExperiment(T& value, const Visit& visit) {
  if constexpr (std::is_same_v<T, Experiment>) {
    visit(value);
  } else if constexpr (codec::kIs<T, std::optional>) {
    if (value) forEachExperiment(*value, visit);
  } else if constexpr (requires { value.experiment; }) {
    forEachExperiment(value.experiment, visit);
  } else if constexpr (requires { value.subject; }) {
    forEachExperiment(value.subject, visit);
  } else if constexpr (requires { value.smaller; }) {
    forEachExperiment(value.smaller, visit);
  }
}

template <class Request>
void forwardOne(const Call<Request>& call, std::uint64_t number, Connection& server, InputFiles files,
                const Context& context) {
  Request request = call.request;
  std::set<std::string> attached;
  if (files == InputFiles::Attach) {
    forEachExperiment(request, [&](Experiment& experiment) { attachInputFiles(experiment, attached); });
  }
  const std::string body = server.call(number, codec::serialise(request, Format::Cbor), context);
  call.reply.answer = codec::deserialise<typename Request::Answer>(body, Format::Cbor);
  forEachExperiment(call.reply.answer, [&](Experiment& experiment) { detachInputFiles(experiment, attached); });
}

template <class Request>
std::string answerOne(Engine& engine, std::string_view body, const Context& context) {
  return codec::serialise(engine.ask(codec::deserialise<Request>(body, Format::Cbor), context), Format::Cbor);
}

template <class... Requests>
constexpr auto answerersOf(std::type_identity<std::variant<Call<Requests>...>>) {
  return std::array{&answerOne<Requests>...};
}

}  // namespace

void forward(const AnyCall& call, Connection& server, InputFiles files, const Context& context) {
  std::visit([&](const auto& one) { forwardOne(one, call.index(), server, files, context); }, call);
}

std::string answerForwarded(Engine& engine, std::uint64_t request, std::string_view body, const Context& context) {
  static constexpr auto kAnswerers = answerersOf(std::type_identity<AnyCall>());
  return kAnswerers.at(request)(engine, body, context);
}

std::optional<RunId> runAskedAbout(const AnyCall& call) {
  return std::visit(
      [](const auto& one) -> std::optional<RunId> {
        if constexpr (requires { one.request.run; }) return one.request.run;
        if constexpr (requires { one.request.subject; }) {
          if (one.request.subject.run != 0) return one.request.subject.run;
        }
        return std::nullopt;
      },
      call);
}

}  // namespace warpglass::remote
