#include "library/libraries.h"

#include <algorithm>
#include <array>

#include "library/functions.h"

namespace warpglass::library {
namespace {

const std::array<Family, 4>& families() {
  static const std::array all{cublasFamily(), cudnnFamily(), curandFamily(), cusparseFamily()};
  return all;
}

const Family* familyOf(std::string_view function) {
  const auto found =
      std::ranges::find_if(families(), [&](const Family& family) { return function.starts_with(family.prefix); });
  return found == families().end() ? nullptr : &*found;
}

}  // namespace

class Libraries::State {
 public:
  Functions functions;
};

Libraries::Libraries() : state_(std::make_unique<State>()) {
  for (const Family& family : families()) family.addTo(state_->functions);
}

Libraries::~Libraries() = default;

bool Libraries::owns(std::string_view function) { return familyOf(function) != nullptr; }

std::string_view Libraries::spelt(std::string_view function) {
  return function.ends_with("_v2") ? function.substr(0, function.size() - 3) : function;
}

Answer Libraries::call(std::string_view function, std::span<const std::byte> arguments, Caller& caller) {
  const Family& family = *familyOf(function);
  try {
    const Functions::Handler* handler = state_->functions.find(function);
    if (!handler) lack({});
    const std::optional<Returned> returned = (*handler)(caller, arguments);
    return {.returned = returned ? returned->value : 0, .status = returned ? "" : std::string(family.nameOfStatus(0))};
  } catch (const Unreachable&) {
    const int status = family.executionFailed;
    return {Answer::Kind::Failure, static_cast<std::uint64_t>(status), std::string(family.nameOfStatus(status))};
  } catch (Rejection& rejection) {
    const int status = rejection.kind == Answer::Kind::Lacking ? family.notSupported : rejection.status;
    return {rejection.kind, static_cast<std::uint64_t>(status), std::string(family.nameOfStatus(status)),
            std::move(rejection.why)};
  }
}

}  // namespace warpglass::library
