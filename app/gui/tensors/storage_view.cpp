#include <QComboBox>
#include <algorithm>

#include "tensors/storage_picture.h"
#include "tensors/tensor_views.h"

namespace warpglass::gui {
namespace {

class StorageView final : public View {
 public:
  explicit StorageView(Workspace& workspace) : View(workspace, "storage", tr("Storage"), Pane::Data) {
    showOnlyFor(Audience::Kernels);
    addControl(picker_, tr("Tensor"));
    setContent(picture_);
    picture_->setObjectName("picture");
    picture_->setFocusPolicy(Qt::StrongFocus);
    picture_->setAccessibleDescription(tr("The arrow keys move through the tensor; + and − move through memory."));
    picture_->onHover = [this](const std::optional<QPointF>& point) { hover(point); };
    picture_->onClick = [this](const QPointF& point) { click(point); };
    picture_->onKey = [this](int key) { return press(key); };
    connect(picker_, &QComboBox::activated, this, [this] { invalidate(); });
    connect(&workspace, &Workspace::selectionChanged, this, [this] { followSelection_ = true; });
    refreshOn({&Workspace::previewChanged, &Workspace::resultChanged, &Workspace::selectionChanged});
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    if (tensor()) layOut(rect, {}).paint(painter);
  }

  double figureHeight(double width) const override {
    return tensor() ? layOut({0, 0, width, 0.55 * width}, {}).usedHeight() : View::figureHeight(width);
  }

  QString figureTitle() const override {
    return tensor() ? tr("How “%1” lies in memory").arg(toQt(tensor()->name)) : title();
  }
  QString figureCaption() const override { return problem_; }

  Table table() const override {
    Table table{{"tensor", "index"}};
    if (!tensor()) return table;
    for (std::size_t i = 0; i < tensor()->axes.size(); ++i) {
      const std::string& name = tensor()->axes[i].name;
      table.columns << (name.empty() || name == "index" ? QString("axis_%1").arg(i) : toQt(name));
    }
    table.columns << "byte_offset";
    table.moreRows = [tensor = *tensor()](Engine&, const Context& context, const Table::AddRow& add) {
      for (std::int64_t index = 0; index < tensor.elements(); ++index) {
        context.throwIfStopped();
        Table::Row row{toQt(tensor.name), index};
        for (const std::int64_t coordinate : tensor.coordinatesOf(index)) row.emplace_back(coordinate);
        row.emplace_back(tensor.byteOffsetOf(index));
        add(row);
      }
    };
    return table;
  }

 protected:
  /// Storage follows from the form alone, so it is shown before any run.
  void refresh() override {
    const Preview* preview = workspace().preview();
    const Result* result = workspace().result();
    if (preview && !preview->tensors.empty() && !workspace().resultIsCurrent()) {
      tensors_ = preview->tensors;
      problem_ = problemText(preview->experiment);
    } else {
      tensors_ = result ? result->tensors : std::vector<TensorInfo>();
      problem_ = result ? problemText(result->experiment) : QString();
    }
    const auto padded = std::ranges::find_if(
        tensors_, [](const TensorInfo& tensor) { return tensor.sizeBytes > tensor.elements() * sizeOf(tensor.type); });
    offerTensors(*picker_, tensors_, padded == tensors_.end() ? "" : padded->name);
    const auto& element = workspace().selection().element;
    if (std::exchange(followSelection_, false) && element) pickTensor(*picker_, element->tensor);
    hovered_.reset();
    setPlaceholder(tensor() ? QString() : tr("Run a kernel that has a buffer to see how it lies in memory."));
    if (tensor()) picture_->setAccessibleName(onScreen().arithmetic());
    picture_->update();
  }

 private:
  const TensorInfo* tensor() const { return pickedTensor(*picker_, tensors_); }

  /// Without a selection, an element with no coordinate of 0, so that every term of its address counts.
  std::int64_t shownIndex() const {
    std::int64_t example = 0;
    for (const Axis& axis : tensor()->axes) {
      example = example * axis.size + std::min<std::int64_t>(axis.size - 1, 1);
    }
    return selectedIndex(workspace().selection(), *tensor()).value_or(example);
  }

  StoragePicture layOut(const QRectF& rect, const std::optional<StoragePicture::Spot>& hovered) const {
    return {*tensor(), rect, shownIndex(), hovered};
  }
  StoragePicture onScreen() const { return layOut(picture_->paintedRect(), hovered_); }

  void hover(const std::optional<QPointF>& point) {
    if (!tensor()) return;
    const auto spot = point ? onScreen().spotAt(*point) : std::nullopt;
    if (std::exchange(hovered_, spot) == spot) return;
    picture_->setAccessibleName(onScreen().arithmetic());
    picture_->update();
  }

  void click(const QPointF& point) {
    if (!tensor()) return;
    if (const auto spot = onScreen().spotAt(point)) select(tensor()->indexAt(spot->place * sizeOf(tensor()->type)));
  }

  void select(std::optional<std::int64_t> index) {
    if (index && *index >= 0 && *index < tensor()->elements())
      workspace().select({.element = {{tensor()->name, *index}}});
  }

  /// The nearest element in memory, over any padding.
  std::optional<std::int64_t> neighbourInMemory(int direction) const {
    const std::int64_t step = direction * sizeOf(tensor()->type);
    constexpr int kMostPadding = 1 << 16;
    std::int64_t byte = tensor()->byteOffsetOf(shownIndex());
    for (int i = 0; i < kMostPadding && (byte += step) >= 0 && byte < tensor()->sizeBytes; ++i) {
      if (const auto index = tensor()->indexAt(byte)) return index;
    }
    return std::nullopt;
  }

  bool press(int key) {
    if (!tensor()) return false;
    const std::int64_t columns = tensor()->axes.empty() ? 1 : tensor()->axes.back().size;
    switch (key) {
      case Qt::Key_Left: select(shownIndex() - 1); break;
      case Qt::Key_Right: select(shownIndex() + 1); break;
      case Qt::Key_Up: select(shownIndex() - columns); break;
      case Qt::Key_Down: select(shownIndex() + columns); break;
      case Qt::Key_Home: select(0); break;
      case Qt::Key_End: select(tensor()->elements() - 1); break;
      case Qt::Key_Plus:
      case Qt::Key_Equal: select(neighbourInMemory(1)); break;
      case Qt::Key_Minus: select(neighbourInMemory(-1)); break;
      default: return false;
    }
    return true;
  }

  QComboBox* picker_ = new QComboBox;
  Picture* picture_ = new Picture([this](QPainter& painter, const QRectF& rect) {
    if (tensor()) layOut(rect, hovered_).paint(painter);
  });
  std::vector<TensorInfo> tensors_;
  QString problem_;
  std::optional<StoragePicture::Spot> hovered_;
  bool followSelection_ = true;
};

}  // namespace

View* makeStorageView(Workspace& workspace) { return new StorageView(workspace); }

}  // namespace warpglass::gui
