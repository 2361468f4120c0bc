#include "library/offer_descriptions.h"

#include <fmt/format.h>

#include <algorithm>

namespace warpglass::gpu {
namespace {

Text whyTooCoarse(const Offer& offer, DataType type, DataType accumulator) {
  if (offer.narrowsInputs) return say("These round the inputs to a narrower type.");
  if (offer.narrowsSums && sizeOf(type) < sizeOf(accumulator)) {
    return say("These add up parts of a sum in %1, not in %2.", nameOf(type), nameOf(accumulator));
  }
  return {};
}

Descriptor settingsOf(std::string name, const Offer& offer) {
  Descriptor descriptor{std::move(name)};
  for (const Offer::Setting& setting : offer.settings) {
    descriptor.settings.push_back({setting.name, std::to_string(setting.value), verbatim(setting.spelt)});
  }
  return descriptor;
}

CallArgument argumentNamed(const LibraryCall& call, std::string_view name) {
  return *std::ranges::find(call.arguments, name, &CallArgument::name);
}

CallArgument renamed(CallArgument argument, std::string name) {
  argument.name = std::move(name);
  return argument;
}

CallArgument workspaceArgument(std::string name, std::int64_t bytes) {
  return {std::move(name), std::to_string(bytes), say("scratch memory that the algorithm asks for")};
}

}  // namespace

Text whyRuledOut(const Offer& offer, const GemmCall& call) {
  if (offer.tensorCores && call.type == DataType::F32 && !call.tf32) {
    return say("These use tensor cores, which round f32 factors to TF32.");
  }
  return whyTooCoarse(offer, call.type, call.type == DataType::F64 ? DataType::F64 : DataType::F32);
}

Text whyRuledOut(const Offer& offer, const ConvCall& call) {
  if (offer.tensorCores && call.math == ConvMath::Fma) return say("These use tensor cores, and math is fma.");
  return whyTooCoarse(offer, call.type, call.accumulator);
}

std::string mathOf(const Offer& offer) {
  return std::string(nameOf(offer.tensorCores ? ConvMath::TensorOp : ConvMath::Fma));
}

std::string elementConstant(DataType type) {
  return fmt::format("CUDA_R_{}{}F", 8 * sizeOf(type), type == DataType::BF16 ? "B" : "");
}

std::string computeConstant(const GemmCall& call) {
  if (call.type == DataType::F64) return "CUBLAS_COMPUTE_64F";
  return call.tf32 ? "CUBLAS_COMPUTE_32F_FAST_TF32" : "CUBLAS_COMPUTE_32F";
}

LibraryCall describe(const GemmCall& call, Tensors tensors, const Offer& offer, std::int64_t workspaceBytes) {
  const LibraryCall plain = describe(call, tensors);
  const auto same = [&](std::string_view name) { return argumentNamed(plain, name); };
  const CallArgument type{"type", elementConstant(call.type), verbatim(nameOf(call.type))};
  const CallArgument compute{"computeType", computeConstant(call),
                             call.tf32
                                 ? say("tensor cores may round the factors to TF32")
                                 : say("products are added up in %1", call.type == DataType::F64 ? "f64" : "f32")};
  return {
      "cublasLtMatmul",
      plain.status,
      {{"lightHandle", "handle", say("from cublasLtCreate")},
       {"computeDesc", "computeDesc", say("how to multiply")},
       same("alpha"),
       renamed(same("A"), "A, Adesc"),
       renamed(same("B"), "B, Bdesc"),
       same("beta"),
       {"C, Cdesc", same("C").value, say("what beta scales")},
       renamed(same("C"), "D, Ddesc"),
       {"algo", offer.name, say("the fastest, as measured")},
       workspaceArgument("workspace, bytes", workspaceBytes)},
      {settingsOf("algo", offer),
       {"computeDesc", {compute, same("transa"), same("transb")}},
       {"Adesc, Bdesc, Cdesc, Ddesc", {type, same("m"), same("n"), same("k"), same("lda"), same("ldb"), same("ldc")}}}};
}

LibraryCall describe(const ConvCall& call, Tensors tensors, const Offer& offer, std::int64_t workspaceBytes) {
  LibraryCall described = describe(call, tensors);
  const auto same = [&](std::string_view name) { return argumentNamed(described, name); };
  // The graph API has no math type: an engine either uses tensor cores or does not.
  for (Descriptor& descriptor : described.descriptors) {
    std::erase_if(descriptor.settings, [](const CallArgument& setting) { return setting.name == "mathType"; });
  }
  Descriptor operations{"operationGraph",
                        {same(call.biasRelu ? "alpha1" : "alpha"), same(call.biasRelu ? "alpha2" : "beta")}};
  Descriptor pack{"variantPack",
                  {renamed(same("xDesc, x"), "x"), renamed(same("wDesc, w"), "w"), renamed(same("yDesc, y"), "y"),
                   workspaceArgument("workspace, bytes", workspaceBytes)}};
  if (call.biasRelu) {
    operations.settings.push_back({"activation", "CUDNN_POINTWISE_RELU_FWD", say("negative sums become 0")});
    pack.settings.insert(pack.settings.begin() + 2, renamed(same("biasDesc, bias"), "bias"));
  }
  described.descriptors.insert(described.descriptors.begin(), settingsOf("executionPlan", offer));
  described.descriptors.insert(described.descriptors.end(), {operations, pack});
  described.function = "cudnnBackendExecute";
  described.arguments = {same("handle"),
                         {"executionPlan", offer.name, say("the fastest, as measured")},
                         {"variantPack", "variantPack", say("where each tensor lies")}};
  return described;
}

}  // namespace warpglass::gpu
