// Lessons, notebooks and animations for those who have no Warpglass, as a browser and a PDF reader see them.
#include <QApplication>
#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QProcess>
#include <QStandardPaths>
#include <QUrl>
#include <QtEndian>

#include "gui/window_test.h"
#include "handout/handout.h"
#include "warpglass/files.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Kind = gui::Handout::Kind;

constexpr const char* kMarkup = "</script></title><img id=planted src=x onerror=alert(1)>\"'&amp; %1 %6";

/// Uses the page as a reader does, and leaves what it saw in place of it.
constexpr const char* kReader = R"js(
(async () => {
  const all = (what) => [...document.querySelectorAll(what)];
  const seen = { title: document.title, before: document.body.innerText, planted: all("#planted").length };
  all("summary").forEach((summary) => summary.click());
  await new Promise((done) => setTimeout(done, 50));
  seen.after = document.body.innerText;
  seen.hints = all(".hint").map((line) => {
    const picture = line.parentNode.querySelector(".picture"), box = picture.getBoundingClientRect();
    const said = new Set();
    for (let y = box.top; y < box.bottom; y += 12) {
      for (let x = box.left; x < box.right; x += 12) {
        picture.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY: y }));
        said.add(line.textContent);
      }
    }
    return [...said].join("\n");
  }).join("\n");
  const slider = all("input")[0], image = slider.closest("figure").querySelector("img");
  const opening = new TextDecoder().decode(Uint8Array.from(atob(image.src.split(",")[1]), (c) => c.charCodeAt(0)));
  const frameAt = (value) => {
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    return decodeURIComponent(image.src.slice(image.src.indexOf(",") + 1));
  };
  seen.rebuildsOpening = frameAt(slider.value) === opening;
  seen.first = frameAt(0);
  seen.last = frameAt(slider.max);
  await new Promise((done) => { image.onload = image.onerror = done; });
  seen.broken = all("img").filter((each) => each.naturalWidth === 0).length;
  document.documentElement.textContent = "seen:" + encodeURIComponent(JSON.stringify(seen)) + ":seen";
})();
)js";

class Handouts : public WindowTest {
 protected:
  void openLesson() {
    const QString text = QString(R"(# %1
## Wires %1
say: Setting %1
ask: Who writes c[21]?
answer: The secret. %1
view: launch
run: vector-add --set n=32 --grid 4 --block 8

## A tile
ask: And then?
answer: A barrier.
try: Press Play.
view: stepping launch
```cuda
__global__ void turn(int* out) {
  __shared__ int tile[4][8];  // %1
  tile[threadIdx.y][threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.y * 8 + threadIdx.x] = tile[threadIdx.y][7 - threadIdx.x];
}
```
run: --grid 1 --block 8x4 --arg out=i32[4,8]
)")
                             .arg(kMarkup);
    writeFile(pathOf("own.lesson").toStdString(), {text.toStdString()});
    window().openFile(pathOf("own.lesson"));
    settle();
  }

  std::string contents(const QString& name) { return readFile(pathOf(name).toStdString(), 1 << 28); }

  std::string handOut(Kind kind, const QString& name, bool withAnswers = true) {
    gui::writeHandout(window(), gui::makeExtensions, {kind, pathOf(name), withAnswers, {}, {}});
    return contents(name);
  }

  /// What a program printed, on either stream.
  QByteArray outputOf(const QString& program, const QStringList& arguments, int status = 0) {
    QProcess process;
    process.setWorkingDirectory(pathOf("."));
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    EXPECT_TRUE(process.waitForFinished(300'000));
    QByteArray output = process.readAll();
    EXPECT_EQ(process.exitCode(), status) << output.toStdString();
    return output;
  }
};

TEST_F(Handouts, ALessonsPageWorksInABrowserAndItsTextStaysText) {
  const QString browser = QStandardPaths::findExecutable("chromium");
  if (browser.isEmpty()) GTEST_SKIP() << "This needs Debian's package chromium.";
  openLesson();
  QByteArray page = QByteArray::fromStdString(handOut(Kind::Lesson, "page.html"));
  const QByteArray hash = QCryptographicHash::hash(kReader, QCryptographicHash::Sha256).toBase64();
  page.replace("script-src ", "script-src 'sha256-" + hash + "' ");
  page.replace("</body>", QByteArray("<script>") + kReader + "</script></body>");
  writeFile(pathOf("read.html").toStdString(), {page.toStdString()});

  // Chromium's own sandbox does not start as root, or in most containers.
  const QString dump = outputOf(
      browser,
      {"--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
       "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + pathOf("browser"),
       "--virtual-time-budget=20000", "--dump-dom", QUrl::fromLocalFile(pathOf("read.html")).toString()});
  const QByteArray report = dump.section("seen:", 1).section(":seen", 0, 0).toUtf8();
  const QJsonObject seen = QJsonDocument::fromJson(QByteArray::fromPercentEncoding(report)).object();
  ASSERT_FALSE(seen.isEmpty()) << dump.left(2000).toStdString();
  const auto text = [&](const char* key) { return seen[key].toString().toStdString(); };
  EXPECT_EQ(text("title"), kMarkup);
  EXPECT_EQ(seen["planted"].toInt(-1), 0);
  EXPECT_EQ(seen["broken"].toInt(-1), 0);
  EXPECT_THAT(text("before"), HasSubstr(std::string("tile[4][8];  // ") + kMarkup));
  EXPECT_THAT(text("before"), Not(HasSubstr("The secret.")));
  EXPECT_THAT(text("after"), HasSubstr(std::string("The secret. ") + kMarkup));
  EXPECT_THAT(text("hints"), HasSubstr("c[21] is written by block 2, thread 5"));
  EXPECT_THAT(text("hints"), HasSubstr("thread (7,3): warp 0, lane 31"));
  EXPECT_TRUE(seen["rebuildsOpening"].toBool());
  EXPECT_THAT(text("first"), HasSubstr("step 1 of"));
  EXPECT_THAT(text("last"), Not(HasSubstr("step 1 of")));
}

TEST_F(Handouts, TheQuestionsAloneRunNothingAndHoldNoAnswer) {
  openLesson();
  const std::string page = handOut(Kind::Lesson, "page.html", false);
  EXPECT_THAT(page, HasSubstr("Who writes c[21]?"));
  EXPECT_THAT(page, HasSubstr("blockIdx.x"));
  for (const char* telling : {"The secret", "<details", "<figure", "<span class=\"telling\"", "<img"})
    EXPECT_THAT(page, Not(HasSubstr(telling)));
}

TEST_F(Handouts, TheMenuWritesAPageOfRealTextForEachStepAndLeavesTheWindowAsItIs) {
  if (QStandardPaths::findExecutable("pdftotext").isEmpty()) GTEST_SKIP() << "This needs Debian's poppler-utils.";
  openLesson();
  waitUntil([] { return gui::theme().presenting(); });
  const double scale = gui::theme().scale;
  trigger("Run the whole lesson, for a PDF…");
  auto& name = find<QLineEdit>("fileNameEdit");
  name.setText(pathOf("lesson.pdf"));
  QTest::keyClick(&name, Qt::Key_Return);
  waitUntil([&] { return QFile::exists(pathOf("lesson.pdf")); });

  const QByteArrayList pages = outputOf("pdftotext", {"lesson.pdf", "-"}).split('\f');
  ASSERT_EQ(pages.size(), 3);
  for (const char* words : {"Who writes c[21]?", "The secret.", "<img id=planted", "4 blocks"})
    EXPECT_THAT(pages[0].toStdString(), HasSubstr(words));
  EXPECT_THAT(pages[1].toStdString(), HasSubstr("__syncthreads();"));
  EXPECT_THAT(pages[1].toStdString(), Not(HasSubstr("Press")));
  EXPECT_TRUE(workspace().history().empty());
  EXPECT_EQ(gui::theme().scale, scale);
  EXPECT_THAT(visibleText(&find("lesson")), HasSubstr("Run and see"));
  EXPECT_THAT(visibleText(), HasSubstr("Saved " + pathOf("lesson.pdf").toStdString()));
}

TEST_F(Handouts, OnPaperALibrarysHostCodeIsCutToWhatTheQuestionIsAbout) {
  if (QStandardPaths::findExecutable("pdftotext").isEmpty()) GTEST_SKIP() << "This needs Debian's poppler-utils.";
  writeFile(pathOf("call.lesson").toStdString(),
            {"# T\n## S\nask: Why?\ncode: cudnnSetFilter4dDescriptor\nrun: conv --impl cudnn\n"});
  window().openFile(pathOf("call.lesson"));
  handOut(Kind::Lesson, "call.pdf", false);
  const QByteArray text = outputOf("pdftotext", {"call.pdf", "-"});
  EXPECT_EQ(text.count('\f'), 1);
  EXPECT_THAT(text.toStdString(), HasSubstr("cudnnSetFilter4dDescriptor"));
  EXPECT_THAT(text.toStdString(), Not(HasSubstr("#include")));
}

TEST_F(Handouts, AStepOfWordsBringsItsCodeAndItsPicture) {
  QImage picture(60, 40, QImage::Format_RGB32);
  picture.fill(Qt::magenta);
  ASSERT_TRUE(picture.save(pathOf("die.jpg")));
  writeFile(pathOf("words.lesson").toStdString(),
            {"# T\n## S\nsay: Is `a<b` <b>bold?\npicture: die.jpg\nanswer: Never.\n"});
  window().openFile(pathOf("words.lesson"));
  const std::string page = handOut(Kind::Lesson, "page.html");
  for (const char* part : {"Is <samp>a&lt;b</samp> &lt;b&gt;bold?", "data:image/png;base64,iVBOR", "Never."})
    EXPECT_THAT(page, HasSubstr(part));
  EXPECT_THAT(page, Not(HasSubstr("<pre")));
  EXPECT_THAT(handOut(Kind::Lesson, "page.html", false), Not(HasSubstr("Never.")));

  EXPECT_NE(handOut(Kind::Lesson, "page.pdf").find("/Subtype /Image"), std::string::npos);
  if (QStandardPaths::findExecutable("pdftotext").isEmpty()) GTEST_SKIP() << "This needs Debian's poppler-utils.";
  EXPECT_THAT(outputOf("pdftotext", {"page.pdf", "-"}).toStdString(), HasSubstr("Is a<b <b>bold?"));
}

TEST_F(Handouts, ANotebookFromAFileIsHandedOutWithoutRunningIt) {
  EXPECT_THROW(handOut(Kind::Notebook, "none.html"), Refusal);
  run(quick("vector-add", "guarded", {{"n", 40}}));
  EXPECT_THAT(handOut(Kind::Notebook, "ran.html"), HasSubstr("c[39] is written by"));

  workspace().annotate(workspace().shown()->key, "<i>Mine", "Line one\n<b>two");
  workspace().openNotebook(workspace().notebook()());
  const std::string page = handOut(Kind::Notebook, "opened.html");
  EXPECT_THAT(page, HasSubstr("1. &lt;i&gt;Mine"));
  EXPECT_THAT(page, HasSubstr("Line one\n&lt;b&gt;two"));
  EXPECT_THAT(page, Not(HasSubstr("is written by")));
}

TEST_F(Handouts, AStoppedOrUnansweredLessonWritesNothing) {
  writeFile(pathOf("gpu.lesson").toStdString(), {"# T\n## Unrecorded\nneeds: gpu\nrun: vector-add\n"});
  workspace().setExperiment(quick("vector-add", "", {}));
  window().openFile(pathOf("gpu.lesson"));
  EXPECT_THAT([&] { handOut(Kind::Lesson, "page.html"); },
              ::testing::ThrowsMessage<Refusal>(HasSubstr("“Unrecorded” has no answer")));
  std::stop_source stopper;
  stopper.request_stop();
  const gui::Handout stopped{Kind::Lesson, pathOf("page.html"), false, stopper.get_token(), {}};
  EXPECT_THROW(gui::writeHandout(window(), gui::makeExtensions, stopped), Stopped);
  EXPECT_FALSE(QFile::exists(pathOf("page.html")));
}

TEST_F(Handouts, SteppingBecomesAnAnimatedPngWithAFrameForEachStep) {
  EXPECT_THROW(handOut(Kind::Animation, "film.gif"), Refusal);
  run(quick("vector-add", "guarded", {{"n", 40}}));
  const QByteArray png = QByteArray::fromStdString(handOut(Kind::Animation, "film.png"));
  const auto steps = std::ssize(view("stepping").table().rows);
  ASSERT_GT(steps, 2);
  EXPECT_EQ(qFromBigEndian<qint32>(png.constData() + png.indexOf("acTL") + 4), steps);
  EXPECT_EQ(png.count("fcTL"), steps);
  EXPECT_EQ(png.count("fdAT"), steps - 1);
  EXPECT_GT(inkedShare(QImage::fromData(png)), 0.02);
}

TEST_F(Handouts, TheCommandLineReplacesAnEarlierHandoutButNoOtherPage) {
  const QString program = QApplication::applicationDirPath() + "/warpglass";
  openLesson();
  handOut(Kind::Lesson, "page.html");
  outputOf(program, {"--lesson", "own.lesson", "--question", "--export", "lesson=page.html"});
  EXPECT_THAT(contents("page.html"), Not(HasSubstr("The secret")));

  writeFile(pathOf("index.html").toStdString(), {"<p>Mine"});
  EXPECT_THAT(outputOf(program, {"--export", "notebook=index.html"}, 2).toStdString(), HasSubstr("left as it is"));
  EXPECT_EQ(contents("index.html"), "<p>Mine");
  EXPECT_THAT(outputOf(program, {"--export", "lesson=a.png"}, 2).toStdString(), HasSubstr(".html or .pdf"));
}

}  // namespace
}  // namespace warpglass::testing
