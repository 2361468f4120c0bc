// Calls to cuBLAS and cuDNN.
#include <algorithm>
#include <limits>

#include "gpu/action.h"
#include "gpu/libraries.h"
#include "gpu/library_kernels.h"
#include "gpu/search.h"
#include "library/call_descriptions.h"
#include "library/offer_descriptions.h"

namespace warpglass::gpu {
namespace {

void addLaunches(Execution& execution, Action& action, cudaStream_t stream) {
  for (LaunchInfo& launch : kernelsBehind(action, stream)) execution.libraryLaunches.push_back(std::move(launch));
}

/// For some shapes both libraries store a 16-bit product, and add the rest in a second kernel.
bool mayRoundProduct(DataType type, bool addsMore) { return addsMore && sizeOf(type) == 2; }

template <class Call>
class BlasAction final : public Action {
 public:
  BlasAction(const Call& call, const BlasOperands& operands, const Plan& plan)
      : blas_(blas()),
        call_(call),
        operands_(operands),
        device_(plan.device.index),
        described_(describe(call, plan.tensors)),
        accuracy_(plan.accuracy) {
    accuracy_.roundsProduct = mayRoundProduct(call.type, call.beta != 0);
  }

  void enqueue(cudaStream_t stream) override {
    try {
      blas_.call(call_, operands_, device_, stream);
    } catch (LibraryError& error) {
      if (error.function.empty()) error.function = described_.function;
      throw refusalOf(error, described_, {"dtype", say("cuBLAS has no such routine for %1.", nameOf(call_.type))});
    }
  }

  StepLabel label() const override { return {.call = described_.function, .work = described_.function}; }

  void settle(const Trials& trials) override {
    trials.run([this](cudaStream_t stream) { enqueue(stream); });
  }

  void report(Execution& execution, cudaStream_t stream) override {
    addLaunches(execution, *this, stream);
    if (execution.call) return;
    execution.call = described_;
    execution.accuracy = accuracy_;
    execution.cublasVersion = blas_.version();
    if constexpr (std::is_same_v<Call, GemmCall>) execution.details["math_type"] = mathModeOf(call_);
  }

 private:
  Blas& blas_;
  Call call_;
  BlasOperands operands_;
  int device_;
  LibraryCall described_;
  Accuracy accuracy_;
};

/// The fastest of the plain call and cuBLASLt's algorithms.
class GemmSearchAction final : public Action {
 public:
  GemmSearchAction(const GemmCall& call, const BlasOperands& operands, const Plan& plan)
      : call_(call), operands_(operands), plan_(plan), plain_(call, operands, plan) {}

  void enqueue(cudaStream_t stream) override {
    try {
      search_.winner() ? search_.enqueue(stream) : plain_.enqueue(stream);
    } catch (const LibraryError& error) {
      throw refusalOf(error, described(), {});
    }
  }

  StepLabel label() const override {
    return search_.winner() ? StepLabel{.call = described().function, .work = search_.winner()->name} : plain_.label();
  }

  void settle(const Trials& trials) override {
    plain_.settle(trials);
    plainTrial_ = {describe(call_, plan_.tensors).function, "default", "CUBLAS_STATUS_SUCCESS"};
    plainTrial_.medianUs = trials.time(plain(), trialBudgetUs({}));
    search_.tryAll([&] { return blasOffers().of(call_, operands_, plan_.device.index); },
                   [&](const Offer& offer) { return whyRuledOut(offer, call_); }, plainTrial_.medianUs, trials);
    plainTrial_.chosen = !search_.winner();
  }

  void report(Execution& execution, cudaStream_t stream) override {
    plain_.report(execution, stream);
    execution.call = described();
    execution.details["algorithm"] = search_.winner() ? search_.winner()->name : plainTrial_.algorithm;
    addOutcome(execution.details, execution.call->ranking);
    if (!search_.winner()) return;
    execution.libraryLaunches = kernelsBehind(*this, stream);
    execution.details["workspace_bytes"] = search_.workspaceBytes();
    execution.details["math_type"] = mathOf(*search_.winner());
  }

  void judge(LibraryCall& call, const Trials& trials) override {
    plainTrial_.maxRelError = trials.judge(plain(), call_.c);
    search_.judge(trials, call_.c, plan_.tensors[call_.c.tensor].elements());
    call.ranking = described().ranking;
  }

 private:
  Trials::Enqueue plain() {
    return [this](cudaStream_t stream) { plain_.enqueue(stream); };
  }

  LibraryCall described() const {
    LibraryCall call = search_.winner() ? describe(call_, plan_.tensors, *search_.winner(), search_.workspaceBytes())
                                        : describe(call_, plan_.tensors);
    call.ranking = {plainTrial_};
    search_.addTrials(call.ranking);
    return call;
  }

  GemmCall call_;
  BlasOperands operands_;
  const Plan& plan_;
  BlasAction<GemmCall> plain_;
  AlgorithmTrial plainTrial_;
  OfferSearch search_{"cuBLASLt", "CUBLAS_STATUS_SUCCESS"};
};

class ConvAction final : public Action {
 public:
  ConvAction(const ConvCall& call, const Plan& plan, const Addresses& addresses)
      : call_(call),
        plan_(plan),
        operands_{addresses[call.x], addresses[call.filter], addresses[call.bias], addresses[call.y]} {}

  void enqueue(cudaStream_t stream) override {
    try {
      search_.winner() ? search_.enqueue(stream) : convolution_->forward(*method_, operands_, stream);
    } catch (const LibraryError& error) {
      throw refusal(error);
    }
  }

  StepLabel label() const override { return {.call = described().function, .work = chosenName()}; }

  void settle(const Trials& trials) override {
    try {
      convolution_ = dnn().describe(call_, shapesOf(call_), plan_.device.index);
      rank();
      if (call_.algorithm > ConvAlgorithm::Search) {
        attempt({call_.algorithm, call_.math}, trials);
      } else {
        choose(trials);
      }
    } catch (const LibraryError& error) {
      throw refusal(error);
    }
  }

  void report(Execution& execution, cudaStream_t stream) override {
    addLaunches(execution, *this, stream);
    execution.call = described();
    execution.cudnnVersion = dnn().version();
    execution.accuracy = accuracy();
    std::vector<Text> ranking;
    ranking.reserve(candidates_.size());
    for (const Candidate& candidate : candidates_) ranking.push_back(summaryOf(candidate.trial));
    const Offer* plan = search_.winner();
    execution.details = {{"algorithm", chosenName()},
                         {"workspace_bytes", plan ? search_.workspaceBytes() : operands_.workspaceBytes},
                         {"math_type", plan ? mathOf(*plan) : constantOf(method_->math)},
                         {"ranking", joined(ranking, "; ").english()}};
    if (call_.algorithm == ConvAlgorithm::Search) addOutcome(execution.details, execution.call->ranking);
  }

  void judge(LibraryCall& call, const Trials& trials) override {
    if (call_.algorithm != ConvAlgorithm::Search) return;
    for (Candidate& candidate : candidates_) {
      if (!candidate.trial.medianUs) continue;
      const DeviceMemory workspace = allocate(candidate.trial.workspaceBytes, say("cuDNN's workspace"));
      ConvOperands operands = operands_;
      operands.workspace = workspace.get();
      operands.workspaceBytes = candidate.trial.workspaceBytes;
      const auto forward = [&](cudaStream_t stream) { convolution_->forward(candidate.method, operands, stream); };
      candidate.trial.maxRelError = trials.judge(forward, call_.y);
    }
    search_.judge(trials, call_.y, plan_.tensors[call_.y.tensor].elements());
    call.ranking = described().ranking;
  }

 private:
  struct Candidate {
    ConvMethod method;
    AlgorithmTrial trial;
  };

  static Text summaryOf(const AlgorithmTrial& trial) {
    const std::string name = trial.algorithm + " (" + trial.mathType + ")";
    if (!trial.whyRefused.empty()) return verbatim(name + " " + trial.status);
    return trial.medianUs ? joined({verbatim(name), duration(*trial.medianUs)}, " ") : verbatim(name);
  }

  void markRefused(Candidate& candidate, const LibraryError& error) {
    candidate.trial.status = error.what();
    candidate.trial.whyRefused = blame(call_, candidate.method.algorithm).rule;
    if (!firstError_) firstError_ = error;
  }

  void addCandidate(const ConvMethod& method) {
    if (std::ranges::count(candidates_, method, &Candidate::method) > 0) return;
    candidates_.push_back(
        {method, {std::string(nameOf(method.algorithm)), constantOf(method.math), "CUDNN_STATUS_SUCCESS"}});
    try {
      candidates_.back().trial.workspaceBytes = convolution_->workspaceBytes(method);
    } catch (const LibraryError& error) {
      markRefused(candidates_.back(), error);
    }
  }

  /// The heuristic's order, and then the algorithms that it leaves out.
  void rank() {
    for (const ConvMethod& method : convolution_->rank()) addCandidate(method);
    for (auto number = static_cast<std::size_t>(ConvAlgorithm::ImplicitGemm); number < namesOf(call_.algorithm).size();
         ++number) {
      const auto algorithm = static_cast<ConvAlgorithm>(number);
      const auto uses = [&](const Candidate& candidate) { return candidate.method.algorithm == algorithm; };
      if (algorithm == call_.algorithm || std::ranges::none_of(candidates_, uses))
        addCandidate({algorithm, call_.math});
    }
  }

  Trials::Enqueue forward() {
    return [this](cudaStream_t stream) { convolution_->forward(*method_, operands_, stream); };
  }

  /// Makes this the method, and runs it once: cuDNN may refuse only now what it ranked a moment ago.
  void attempt(const ConvMethod& method, const Trials& trials) {
    method_ = method;
    workspace_.reset();
    operands_.workspaceBytes = 0;
    operands_.workspaceBytes = convolution_->workspaceBytes(method);
    workspace_ = allocate(operands_.workspaceBytes, say("cuDNN's workspace"));
    operands_.workspace = workspace_.get();
    trials.run(forward());
  }

  bool works(Candidate& candidate, const Trials& trials) {
    if (!candidate.trial.whyRefused.empty()) return false;
    try {
      attempt(candidate.method, trials);
    } catch (const LibraryError& error) {
      markRefused(candidate, error);
    } catch (const OutOfMemory& refusal) {
      candidate.trial.status = cudaGetErrorName(cudaErrorMemoryAllocation);
      candidate.trial.whyRefused = refusal.message();
    }
    return candidate.trial.whyRefused.empty();
  }

  void choose(const Trials& trials) {
    const Candidate* fastest = nullptr;
    const auto fastestUs = [&] { return fastest ? fastest->trial.medianUs : std::nullopt; };
    for (Candidate& candidate : candidates_) {
      if (!works(candidate, trials)) continue;
      if (call_.algorithm == ConvAlgorithm::Heuristic) return;
      candidate.trial.medianUs = trials.time(forward(), trialBudgetUs(fastestUs()));
      if (fastest == nullptr || candidate.trial.medianUs < fastest->trial.medianUs) fastest = &candidate;
    }
    method_.reset();
    workspace_.reset();
    if (call_.algorithm == ConvAlgorithm::Search) {
      search_.tryAll([&] { return dnnOffers().of(call_, shapesOf(call_), operands_, plan_.device.index); },
                     [&](const Offer& offer) { return whyRuledOut(offer, call_); }, fastestUs(), trials);
      if (search_.winner()) return;
    }
    if (fastest == nullptr) throw refusal(firstError_.value());
    attempt(fastest->method, trials);
  }

  std::string chosenName() const {
    return search_.winner() ? search_.winner()->name : std::string(nameOf(method_->algorithm));
  }

  LibraryCall described() const {
    LibraryCall call = search_.winner() ? describe(call_, plan_.tensors, *search_.winner(), search_.workspaceBytes())
                                        : describe(call_, plan_.tensors, method_, operands_.workspaceBytes);
    for (const Candidate& candidate : candidates_) {
      call.ranking.push_back(candidate.trial);
      call.ranking.back().chosen = candidate.method == method_;
    }
    search_.addTrials(call.ranking);
    return call;
  }

  LibraryRefusal refusal(const LibraryError& error) const {
    return refusalOf(error, described(), blame(call_, call_.algorithm));
  }

  Accuracy accuracy() const {
    const Offer* plan = search_.winner();
    return {.accumulator = call_.accumulator,
            .chain = std::int64_t{call_.c} / call_.groups * call_.r * call_.s + 2,
            .tf32 = call_.type == DataType::F32 && (plan ? plan->tensorCores : method_->math != ConvMath::Fma),
            .transforms = plan ? plan->transforms : method_->algorithm >= ConvAlgorithm::Fft,
            .roundsProduct = mayRoundProduct(call_.type, call_.beta != 0 || call_.biasRelu)};
  }

  ConvCall call_;
  const Plan& plan_;
  ConvOperands operands_;
  std::unique_ptr<DnnConvolution> convolution_;
  std::vector<Candidate> candidates_;
  std::optional<LibraryError> firstError_;
  std::optional<ConvMethod> method_;
  DeviceMemory workspace_;
  OfferSearch search_{"cuDNN", "CUDNN_STATUS_SUCCESS"};
};

template <class Call>
std::unique_ptr<Action> makeBlasAction(const Call& call, const BlasOperands& operands, const Plan& plan) {
  return std::make_unique<BlasAction<Call>>(call, operands, plan);
}

}  // namespace

std::unique_ptr<Action> makeLibraryAction(const GemmCall& call, const Plan& plan, const Addresses& addresses) {
  const BlasOperands operands{addresses[call.a], addresses[call.b], addresses[call.c]};
  return plan.searches ? std::make_unique<GemmSearchAction>(call, operands, plan)
                       : makeBlasAction(call, operands, plan);
}

std::unique_ptr<Action> makeLibraryAction(const GeamCall& call, const Plan& plan, const Addresses& addresses) {
  return makeBlasAction(call, {addresses[call.a], addresses[call.b], addresses[call.c]}, plan);
}

std::unique_ptr<Action> makeLibraryAction(const GemvCall& call, const Plan& plan, const Addresses& addresses) {
  return makeBlasAction(call, {addresses[call.a], addresses[call.x], addresses[call.y]}, plan);
}

std::unique_ptr<Action> makeLibraryAction(const ConvCall& call, const Plan& plan, const Addresses& addresses) {
  return std::make_unique<ConvAction>(call, plan, addresses);
}

}  // namespace warpglass::gpu
