#include "handout/animation.h"

#include <zlib.h>

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QtEndian>

#include "handout/leaf.h"
#include "view/explorable.h"

namespace warpglass::gui {
namespace {

constexpr double kAnimationMargin = 10, kAnimationScale = 1.5;
constexpr int kLastHoldMs = 2500;

template <class Number>
QByteArray bigEndian(std::int64_t value) {
  QByteArray bytes(sizeof(Number), '\0');
  qToBigEndian(static_cast<Number>(value), bytes.data());
  return bytes;
}

QByteArray pngChunk(const char* type, const QByteArray& data) {
  const QByteArray checked = type + data;
  const auto sum = crc32(0, reinterpret_cast<const Bytef*>(checked.constData()), static_cast<uInt>(checked.size()));
  return bigEndian<quint32>(data.size()) + checked + bigEndian<quint32>(static_cast<std::int64_t>(sum));
}

/// The data of all a PNG file's chunks of one type.
QByteArray chunksOf(const QByteArray& png, const char* type) {
  constexpr qsizetype kSignatureBytes = 8, kFramingBytes = 12;
  QByteArray data;
  for (qsizetype at = kSignatureBytes; at + kFramingBytes <= png.size();) {
    const qsizetype length = qFromBigEndian<quint32>(png.constData() + at);
    if (png.mid(at + 4, 4) == type) data += png.mid(at + 8, length);
    at += length + kFramingBytes;
  }
  return data;
}

/// Transparent where nothing has changed, which takes next to no room in the file.
QImage changesFrom(const QImage& before, QImage now) {
  auto* pixels = reinterpret_cast<QRgb*>(now.bits());
  const auto* earlier = reinterpret_cast<const QRgb*>(before.constBits());
  const qsizetype count = qsizetype{now.width()} * now.height();
  for (qsizetype at = 0; at < count; ++at) {
    if (pixels[at] == earlier[at]) pixels[at] = 0;
  }
  return now;
}

QImage imageOfFrame(const Film& film, std::size_t frame, double height, const QString& caption) {
  const PaperTheme paper;
  const QRectF body(kAnimationMargin, kAnimationMargin, kLeafFigureWidth, height);
  const QRectF foot(body.left(), body.bottom() + 4, body.width(), theme().line(Type::Small));
  const QSizeF size(foot.right() + kAnimationMargin, foot.bottom() + kAnimationMargin);
  QImage image((size * kAnimationScale).toSize(), QImage::Format_ARGB32_Premultiplied);
  image.fill(theme().surface);
  QPainter painter(&image);
  painter.scale(kAnimationScale, kAnimationScale);
  paintLabel(painter, foot, Qt::AlignLeft, caption, Type::Small, theme().mutedText);
  film.paint(painter, body, frame);
  painter.end();
  return image;
}

double heightOnPaper(const View& view) {
  const PaperTheme paper;
  return view.figureHeight(kLeafFigureWidth);
}

}  // namespace

std::string animationOf(View& view, const Handout& handout) {
  const Film film = view.placeholder().isEmpty() ? dynamic_cast<const Playing&>(view).film() : Film();
  const std::size_t count = film.frames.size();
  handout.report(0, 1);
  if (count == 0) throw Refusal(say("There is nothing to animate. %1", view.placeholder().toStdString()));
  const double height = heightOnPaper(view);
  const QString caption = spelledOut(view.figureCaption());

  QByteArray file("\x89PNG\r\n\x1a\n");
  QImage before;
  int sequence = 0;
  for (std::size_t frame = 0; frame < count; ++frame) {
    handout.report(frame, count);
    const QImage image = imageOfFrame(film, frame, height, caption);
    QBuffer still;
    (frame == 0 ? image : changesFrom(before, image)).save(&still, "png");
    if (frame == 0) {
      file += pngChunk("IHDR", chunksOf(still.data(), "IHDR"));
      file += pngChunk("acTL", bigEndian<quint32>(static_cast<std::int64_t>(count)) + bigEndian<quint32>(0));
    }
    QByteArray control;
    for (const int field : {sequence++, image.width(), image.height(), 0, 0}) control += bigEndian<quint32>(field);
    // The delay as a fraction of a second; then the bytes 0 and 1, for a frame that stays and is laid over the last.
    for (const int field : {frame + 1 == count ? kLastHoldMs : film.frames[frame].holdMs, 1000, 1})
      control += bigEndian<quint16>(field);
    file += pngChunk("fcTL", control);
    const QByteArray pixels = chunksOf(still.data(), "IDAT");
    file += frame == 0 ? pngChunk("IDAT", pixels) : pngChunk("fdAT", bigEndian<quint32>(sequence++) + pixels);
    before = image;
  }
  return (file + pngChunk("IEND", {})).toStdString();
}

}  // namespace warpglass::gui
