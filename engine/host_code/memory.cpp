// A host program's tensors: filled, allocated, copied, printed and freed.
#include <fmt/ranges.h>

#include <algorithm>

#include "host_code/writer.h"
#include "operations/tensors.h"
#include "plan/inputs.h"
#include "warpglass/array_file.h"

namespace warpglass::host_code {
namespace {

constexpr std::int64_t kMaxListedValues = 4096;

/// Where element `i` lies, as an expression.
std::string placeOf(const TensorInfo& tensor) {
  const std::int64_t size = sizeOf(tensor.type), elements = tensor.elements();
  std::string place = std::to_string(tensor.originBytes / size);
  std::int64_t inner = elements;
  bool dense = tensor.originBytes == 0;
  for (const Axis& axis : tensor.axes) {
    const bool outermost = inner == elements;
    inner /= axis.size;
    if (axis.size == 1) continue;
    const std::int64_t stride = axis.strideBytes / size;
    dense = dense && stride == inner;
    place += stride < 0 ? " - i" : " + i";
    if (inner != 1) place += fmt::format(" / {}", inner);
    if (!outermost) place += fmt::format(" % {}", axis.size);
    if (std::abs(stride) != 1) place += fmt::format(" * {}", std::abs(stride));
  }
  if (dense) return "i";
  return place.starts_with("0 + ") ? place.substr(4) : place;
}

/// One tensor of the program. The host's copy is laid out as the device's, but without a pitch's padding.
class Storage {
 public:
  Storage(Writer& writer, std::size_t index)
      : out_(writer),
        index_(index),
        tensor_(writer.plan().tensors[index]),
        host_(operations::isPitched(tensor_) ? denseTensor(tensor_.name, tensor_.type, tensor_.role, tensor_.axes)
                                             : tensor_),
        name_(writer.nameOf(index)),
        type_(cudaTypeName(tensor_.type)) {}

  void allocate(const std::string& symbol) {
    const Plan& plan = out_.plan();
    out_.paragraph(fmt::format("{}: {}. {}", name_, formatShape(tensor_.shape()), tensor_.storageNote.english()));
    const auto fill = plan.fills.find(tensor_.name);
    if (fill != plan.fills.end() || tensor_.isWritten()) allocateOnHost();
    if (const auto recipe = plan.recipes.find(tensor_.name); recipe != plan.recipes.end()) {
      write(recipe->second);
    } else if (fill != plan.fills.end()) {
      write(fill->second);
    }
    allocateOnDevice();
    if (fill != plan.fills.end() && !copiedByStep()) copy(true, symbol);
  }

  void printResult(const std::string& symbol) {
    out_.paragraph(fmt::format("The first elements of {}, in logical order.", name_));
    if (!copiedByStep()) copy(false, symbol);
    out_.line("for (size_t i = 0; i < {} && i < shown; ++i)", tensor_.elements());
    out_.line(R"(  printf("{}[%zu] = %.{}g\n", i, double(h_{}[{}]));)", name_, sizeOf(tensor_.type) > 4 ? 17 : 10,
              name_, placeOf(host_));
  }

  void release() {
    if (tensor_.placement != Placement::Symbol) out_.line("CHECK(cudaFree(d_{}));", name_);
    if (isPinned()) out_.line("CHECK(cudaFreeHost(h_{}));", name_);
  }

 private:
  const CopyStep* copiedByStep() const {
    for (const Step& step : out_.plan().steps) {
      const auto* copy = std::get_if<CopyStep>(&step.action);
      if (copy && copy->start.tensor == index_) return copy;
    }
    return nullptr;
  }
  bool isPinned() const { return copiedByStep() && copiedByStep()->pinned; }
  std::string bytes(std::int64_t count) const { return fmt::format("{} * sizeof({})", count, type_); }
  std::int64_t stored() const { return host_.sizeBytes / sizeOf(host_.type); }
  std::string rowBytes() const { return bytes(tensor_.axes.back().size); }
  std::int64_t rows() const { return tensor_.elements() / tensor_.axes.back().size; }

  void allocateOnHost() {
    if (!isPinned()) return out_.line("std::vector<{}> h_{}({});", type_, name_, stored());
    out_.line("{}* h_{};  // Pinned, so that its copies can overlap with other work.", type_, name_);
    out_.line("CHECK(cudaMallocHost(&h_{}, {}));", name_, bytes(stored()));
  }

  void allocateOnDevice() {
    if (tensor_.placement == Placement::Symbol) return;
    if (tensor_.placement == Placement::Pitched3D) {
      out_.line("cudaExtent {}Extent = make_cudaExtent({}, {}, {});", name_, rowBytes(), tensor_.axes[1].size,
                tensor_.axes[0].size);
      out_.line("cudaPitchedPtr {}Volume;", name_);
      out_.line("CHECK(cudaMalloc3D(&{0}Volume, {0}Extent));", name_);
      out_.line("{0}* d_{1} = ({0}*){1}Volume.ptr;", type_, name_);
      return out_.line("size_t {0}Pitch = {0}Volume.pitch;", name_);
    }
    out_.line("{}* d_{};", type_, name_);
    if (tensor_.placement == Placement::Linear)
      return out_.line("CHECK(cudaMalloc(&d_{}, {}));", name_, bytes(stored()));
    out_.line("size_t {}Pitch;", name_);
    out_.line("CHECK(cudaMallocPitch(&d_{0}, &{0}Pitch, {1}, {2}));", name_, rowBytes(), rows());
  }

  void copy(bool up, const std::string& symbol) {
    const std::string host = fmt::format("h_{}.data()", name_), device = "d_" + name_;
    const std::string_view kind = up ? "cudaMemcpyHostToDevice" : "cudaMemcpyDeviceToHost";
    const auto inOrder = [up](const std::string& onDevice, const std::string& onHost) {
      return up ? onDevice + ", " + onHost : onHost + ", " + onDevice;
    };
    switch (tensor_.placement) {
      case Placement::Linear:
        return out_.line("CHECK(cudaMemcpy({}, {}, {}));", inOrder(device, host), bytes(stored()), kind);
      case Placement::Symbol:
        return out_.line("CHECK(cudaMemcpy{}Symbol({}, {}));", up ? "To" : "From", inOrder(symbol, host),
                         bytes(stored()));
      case Placement::Pitched2D:
        return out_.line("CHECK(cudaMemcpy2D({}, {}, {}, {}));",
                         inOrder(device + ", " + name_ + "Pitch", host + ", " + rowBytes()), rowBytes(), rows(), kind);
      case Placement::Pitched3D:
        const std::string copy = name_ + (up ? "Upload" : "Download");
        out_.line("cudaMemcpy3DParms {} = {{}};", copy);
        out_.line("{}.{}Ptr = make_cudaPitchedPtr({}, {}, {}, {});", copy, up ? "src" : "dst", host, rowBytes(),
                  tensor_.axes[2].size, tensor_.axes[1].size);
        out_.line("{}.{}Ptr = {}Volume;", copy, up ? "dst" : "src", name_);
        out_.line("{}.extent = {}Extent;", copy, name_);
        out_.line("{}.kind = {};", copy, kind);
        return out_.line("CHECK(cudaMemcpy3D(&{}));", copy);
    }
  }

  void assign(const TensorInfo& order, const std::string& value) {
    out_.line("for (size_t i = 0; i < {}; ++i)", order.elements());
    out_.line("  h_{}[{}] = {};", name_, placeOf(order),
              sizeOf(order.type) == 2 ? fmt::format("{}({})", type_, value) : value);
  }

  void assignRandom() {
    out_.need(Extra::Random);
    const std::string bits = fmt::format("randomBits({:#x}, i)", randomKey(out_.plan().experiment.seed, tensor_.name));
    if (!isInteger(tensor_.type)) return assign(host_, fmt::format("({} >> 40) * 0x1p-23 - 1", bits));
    const bool isSigned = roundTo(tensor_.type, -1) < 0;
    assign(host_, fmt::format("int({} % 9){}", bits, isSigned ? " - 4" : ""));
  }

  void assignList(const TensorInfo& order, std::span<const double> values) {
    std::vector<std::string> literals;
    for (const double value : values) literals.push_back(literal(tensor_.type, value));
    out_.line("const {} {}Values[] = {{{}}};", type_, name_, fmt::format("{}", fmt::join(literals, ", ")));
    assign(order, name_ + "Values[i]");
  }

  /// A list that is longer than the tensor gives its padding too.
  void assignTyped(std::vector<double> values) {
    if (std::ssize(values) == tensor_.elements()) return assignList(inStorageOrder(host_), values);
    values.resize(tensor_.sizeBytes / sizeOf(tensor_.type));
    std::vector<double> logical(tensor_.elements());
    for (std::int64_t i = 0; i < tensor_.elements(); ++i) {
      logical[i] = values[tensor_.byteOffsetOf(i) / sizeOf(tensor_.type)];
    }
    assignList(host_, logical);
  }

  void assignFile(const Fill& fill) {
    const Array array = fill.contents
                            ? *fill.contents
                            : readArrayFile(fill.path, [&](const auto& shape) { checkFit(shape, fill.path, tensor_); });
    if (std::ssize(array.bytes) != tensor_.elements() * sizeOf(array.type)) {
      throw Refusal(say("%1 has the shape %2, but %3 has the shape %4.", fill.path, formatShape(array.shape),
                        tensor_.name, formatShape(tensor_.shape())),
                    Culprit::named(tensor_.name));
    }
    std::vector<double> values(tensor_.elements());
    loadValues(array.type, array.bytes.data(), sizeOf(array.type), values);
    assignList(host_, values);
  }

  void write(const Recipe& recipe) {
    if (recipe.isRandom) out_.need(Extra::Random);
    for (const std::string& line : recipe.hostCode) out_.line("{}", line);
    if (!recipe.hostCode.empty()) return;
    // Random values cannot stand in for these, since others depend on them.
    if (tensor_.elements() > kMaxListedValues) {
      throw Refusal(say("%1 has %2 values, and a host program lists up to %3. Choose a smaller file, or none.",
                        tensor_.name, grouped(tensor_.elements()), grouped(kMaxListedValues)),
                    Culprit::named(tensor_.name));
    }
    std::vector<double> values(tensor_.elements());
    recipe.make({}, 0, values);
    assignList(host_, values);
  }

  void write(const Fill& fill) {
    const bool listed = fill.kind == Fill::Kind::List || fill.kind == Fill::Kind::File;
    if (listed && tensor_.elements() > kMaxListedValues) {
      out_.line("// Your values are too many to list here, so random ones stand in for them.");
      return assignRandom();
    }
    switch (fill.kind) {
      case Fill::Kind::Random: return assignRandom();
      case Fill::Kind::Zeros: return assign(host_, "0");
      case Fill::Kind::Ones: return assign(host_, "1");
      case Fill::Kind::Iota: return assign(host_, "i");
      case Fill::Kind::Constant: return assign(host_, literal(tensor_.type, fill.values.at(0)));
      case Fill::Kind::List: return assignTyped(fill.values);
      case Fill::Kind::File: return assignFile(fill);
    }
  }

  Writer& out_;
  std::size_t index_;
  const TensorInfo& tensor_;
  TensorInfo host_;
  std::string name_;
  std::string_view type_;
};

}  // namespace

void writeAllocation(Writer& writer, std::size_t tensor, const std::string& symbol) {
  Storage(writer, tensor).allocate(symbol);
}

void writeResult(Writer& writer, std::size_t tensor, const std::string& symbol) {
  Storage(writer, tensor).printResult(symbol);
}

void writeRelease(Writer& writer, std::size_t tensor) { Storage(writer, tensor).release(); }

void writeCopy(Writer& writer, const CopyStep& copy, int stream) {
  const DataType type = writer.plan().tensors[copy.start.tensor].type;
  const std::string device = writer.pointer(copy.start);
  const std::string host =
      fmt::format("&h_{}[{}]", writer.nameOf(copy.start.tensor), copy.start.offsetBytes / sizeOf(type));
  const bool up = copy.direction == CopyStep::Direction::Upload;
  writer.line("CHECK(cudaMemcpyAsync({}, {}, {} * sizeof({}), cudaMemcpy{}, streams[{}]));", up ? device : host,
              up ? host : device, copy.bytes / sizeOf(type), cudaTypeName(type), up ? "HostToDevice" : "DeviceToHost",
              stream);
}

}  // namespace warpglass::host_code
