// The views of the timeline, the library call and the host code. Runs of a GPU are made up here.
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>

#include "gui/window_test.h"
#include "view/view.h"
#include "warpglass/files.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;
using Cell = gui::Table::Cell;

class CallViews : public WindowTest {};

Result madeUpRun() {
  using Kind = TimelineSpan::Kind;
  return {.experiment = {"conv", "cudnn"},
          .device = {.kind = DeviceKind::Gpu},
          .launches = {{"first"}, {"second"}},
          .timeline = {{{Kind::Call, {}, "cudaLaunchKernel", 0, 4},
                        {Kind::Kernel, 0, "first", 5, 20},
                        {Kind::Call, {}, "cudaLaunchKernel", 5, 9},
                        {Kind::Kernel, 0, "second", 20, 98},
                        {Kind::Wait, {}, "cudaDeviceSynchronize", 10, 100}}},
          .libraryCall = LibraryCall{.function = "cudnnConvolutionForward",
                                     .status = "CUDNN_STATUS_SUCCESS",
                                     .ranking = {{.algorithm = "gemm", .medianUs = 12.5, .chosen = true}}}};
}

TEST_F(CallViews, TheSimulatorsTimelineSaysThatItIsEstimated) {
  run(quick("vector-add", "", {}));
  QWidget& picture = find("picture", &view("timeline"));
  QTest::keyClick(&picture, Qt::Key_Right);
  EXPECT_THAT(picture.accessibleName().toStdString(), ::testing::StartsWith("Estimated: "));
  EXPECT_EQ(view("timeline").table().rows.at(0).back(), Cell(std::int64_t{1}));
}

TEST_F(CallViews, ABarOfTheTimelineSelectsItsLaunch) {
  workspace().add(madeUpRun(), gui::RunRecord::Origin::Opened);
  QWidget& picture = find("picture", &view("timeline"));
  for (int step = 0; step < 4; ++step) QTest::keyClick(&picture, Qt::Key_Right);
  EXPECT_THAT(picture.accessibleName().toStdString(), HasSubstr("second runs from 20"));
  EXPECT_EQ(workspace().focus(), 1);
  // The second kernel takes most of the GPU's lane, and the two calls little of the host's.
  const QImage drawn = picture.grab().toImage();
  EXPECT_GT(pixelsOf(drawn, gui::theme().fill(3)), 0);
  EXPECT_GT(pixelsOf(drawn, gui::theme().fill(0)), 5 * pixelsOf(drawn, gui::theme().fill(3)));
  EXPECT_EQ(view("timeline").table().rows.at(4).at(4), Cell(100.0));
}

TEST_F(CallViews, ARefusedCallTakesThePlaceOfTheLastOne) {
  workspace().add(madeUpRun(), gui::RunRecord::Origin::Opened);
  gui::View& library = view("library");
  EXPECT_EQ(library.table().rows.at(1).at(6), Cell(12.5));

  view("launch");
  emit workspace().runRefused(
      LibraryRefusal(say("Too wide."), Culprit::named("r"), {"cudnnConvolutionForward", "NOT_SUPPORTED"}));
  settle();
  EXPECT_TRUE(library.isVisible());
  EXPECT_EQ(library.table().rows.at(0).at(2), Cell("NOT_SUPPORTED"));
  EXPECT_EQ(library.table().rows.at(0).at(3), Cell("Too wide."));
}

TEST_F(CallViews, ALongSearchIsDrawnInPartAndExportedWhole) {
  const auto heightWith = [&](int count) {
    Result result = madeUpRun();
    for (int i = 0; i < count; ++i)
      result.libraryCall->ranking.push_back({.algorithm = "slower", .medianUs = 200.0 - i});
    workspace().add(result, gui::RunRecord::Origin::Opened);
    return view("library").figureHeight(800);
  };
  const double few = heightWith(5), many = heightWith(50);
  EXPECT_LT(few, many);
  EXPECT_EQ(heightWith(100), many);
  EXPECT_EQ(view("library").table().rows.size(), 102);
}

TEST_F(CallViews, ALibrarysHostCodeNeedsNoGpu) {
  workspace().setExperiment(quick("gemm", "cublas", {}));
  click("Copy", &view("host-code"));
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("cublasSgemm("));
}

TEST_F(CallViews, TheHostCodeFollowsTheFormAndIsCopiedAndSaved) {
  run(quick("vector-add", "", {{"n", 32}}));
  gui::View& code = view("host-code");
  workspace().edit([](Experiment& experiment) { experiment.block = Dim3{8}; });
  settle();
  click("Copy", &code);
  const std::string copied = QApplication::clipboard()->text().toStdString();
  EXPECT_THAT(copied, HasSubstr("guarded<<<4, 8>>>"));

  click("Save…", &code);
  auto* dialog = code.findChild<QFileDialog*>();
  dialog->findChild<QLineEdit*>()->setText(pathOf("mine"));
  static_cast<QDialog*>(dialog)->accept();
  settle();
  EXPECT_EQ(readFile(pathOf("mine.cu").toStdString(), 1 << 20), copied);
}

}  // namespace
}  // namespace warpglass::testing
