#include "export/export_dialog.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include "view/notice.h"
#include "view/plot_view.h"
#include "view/save_dialog.h"
#include "warpglass/input_files.h"

namespace warpglass::gui {
namespace {

constexpr QSize kPreviewSize(600, 420);
constexpr int kPreviewDelayMs = 120;

}  // namespace

ExportDialog::ExportDialog(View& view, EngineLink& link, QWidget* parent)
    : QDialog(parent),
      view_(view),
      link_(link),
      settings_(view.figureSettings()),
      preview_(new QLabel),
      size_(makeLabel({}, Look::Muted)),
      notice_(new Notice(Notice::Form::Box)),
      writer_(link) {
  setObjectName("exportDialog");
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Export: %1").arg(view.title()));
  preview_->setObjectName("preview");
  preview_->setMinimumSize(kPreviewSize + QSize(16, 16));
  preview_->setAlignment(Qt::AlignCenter);
  previewDue_.setSingleShot(true);
  connect(&previewDue_, &QTimer::timeout, this, &ExportDialog::showPreview);

  auto* fields = new QWidget;
  auto* rows = new QFormLayout(fields);
  rows->setContentsMargins(0, 0, 8, 0);
  addSizeRows(*rows);
  addNameRows(*rows, tr("TITLE"), {view.figureTitle()});
  if (const auto* plot = dynamic_cast<const PlotView*>(&view)) {
    rows->addRow(makeLabel(tr("AXES"), Look::Section));
    addAxisRow(*rows, tr("x"), settings_.x);
    addAxisRow(*rows, tr("y"), settings_.y);
    addNameRows(*rows, tr("NAMES OF THE SERIES"), plot->seriesNames());
  }
  auto* scroller = new QScrollArea;
  scroller->setWidget(fields);
  scroller->setWidgetResizable(true);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setMinimumWidth(fields->minimumSizeHint().width() + 12);

  auto* layout = new QGridLayout(this);
  layout->addWidget(scroller, 0, 0, 2, 1);
  layout->addWidget(preview_, 0, 1);
  layout->addWidget(size_, 1, 1, Qt::AlignHCenter);
  layout->addWidget(notice_, 2, 0, 1, 2);
  layout->addLayout(makeButtons(), 3, 0, 1, 2);
  layout->setColumnStretch(1, 1);
  layout->setRowStretch(0, 1);
  previewDue_.start(0);
}

void ExportDialog::addSizeRows(QFormLayout& rows) {
  const auto addNumber = [&](const QString& label, double value, double least, double most, int decimals,
                             const QString& unit, const std::function<void(double)>& set) {
    auto* field = new QDoubleSpinBox;
    field->setAccessibleName(label);
    field->setDecimals(decimals);
    field->setRange(least, most);
    field->setSuffix(' ' + unit);
    field->setValue(value);
    connect(field, &QDoubleSpinBox::valueChanged, this, [this, set](double changed) {
      set(changed);
      settingsChanged();
    });
    rows.addRow(label, field);
    return field;
  };
  addNumber(tr("Width"), settings_.widthMm, kLeastFigureMm, kMostFigureMm, 0, tr("mm"),
            [this](double mm) { settings_.widthMm = mm; });
  addNumber(tr("Height"), settings_.heightMm.value_or(0), kLeastFigureMm - 1, kMostFigureMm, 0, tr("mm"),
            [this](double mm) { settings_.heightMm = mm < kLeastFigureMm ? std::nullopt : std::optional(mm); })
      ->setSpecialValueText(tr("auto"));
  addNumber(tr("Font size"), settings_.fontPoints, kLeastFontPoints, kMostFontPoints, 1, tr("pt"),
            [this](double points) { settings_.fontPoints = points; });
  addNumber(tr("Resolution"), settings_.dotsPerInch, kLeastDotsPerInch, kMostDotsPerInch, 0, tr("dpi"),
            [this](double dots) { settings_.dotsPerInch = static_cast<int>(dots); });
  for (const auto& [label, shown] :
       {std::pair(tr("Title"), &settings_.title), std::pair(tr("Caption"), &settings_.caption)}) {
    auto* box = new QCheckBox(label);
    box->setChecked(*shown);
    connect(box, &QCheckBox::toggled, this, [this, setting = shown](bool on) {
      *setting = on;
      settingsChanged();
    });
    rows.addRow(QString(), box);
  }
}

void ExportDialog::addAxisRow(QFormLayout& rows, const QString& label, FigureSettings::Axis& axis) {
  auto* row = new QHBoxLayout;
  auto* scale = new QComboBox;
  scale->setAccessibleName(tr("Scale of %1").arg(label));
  scale->addItems({tr("auto"), tr("linear"), tr("log")});
  scale->setCurrentIndex(axis.logarithmic ? 1 + *axis.logarithmic : 0);
  connect(scale, &QComboBox::activated, this, [this, &axis](int index) {
    axis.logarithmic = index == 0 ? std::nullopt : std::optional(index == 2);
    settingsChanged();
  });
  row->addWidget(scale);
  const auto addEnd = [&](const QString& hint, const QString& name, std::optional<double>& end) {
    auto* field = new QLineEdit(end ? QString::number(*end) : QString());
    field->setPlaceholderText(hint);
    field->setAccessibleName(name);
    field->setFixedWidth(static_cast<int>(theme().px(64)));
    connect(field, &QLineEdit::textEdited, this, [this, field, &end](const QString& typed) {
      bool isNumber = false;
      const double number = typed.toDouble(&isNumber);
      end = isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
      setLook(field, end || typed.isEmpty() ? Look::Plain : Look::Bad);
      settingsChanged();
    });
    row->addWidget(field);
  };
  addEnd(tr("from"), tr("Start of %1").arg(label), axis.minimum);
  addEnd(tr("to"), tr("End of %1").arg(label), axis.maximum);
  rows.addRow(label, row);
}

void ExportDialog::addNameRows(QFormLayout& rows, const QString& heading, const QStringList& names) {
  if (!names.isEmpty()) rows.addRow(makeLabel(heading, Look::Section));
  for (const QString& name : names) {
    auto* field = new QLineEdit(seriesName(settings_, name));
    field->setAccessibleName(name);
    field->setPlaceholderText(name);
    connect(field, &QLineEdit::textEdited, this, [this, own = name.toStdString()](const QString& typed) {
      settings_.seriesNames.erase(own);
      if (!typed.isEmpty()) settings_.seriesNames[own] = typed.toStdString();
      settingsChanged();
    });
    rows.addRow(field);
  }
}

QLayout* ExportDialog::makeButtons() {
  auto* row = new QHBoxLayout;
  const auto addButton = [&](const QString& label, const std::function<void()>& action) {
    auto* button = new QPushButton(label);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, action);
    row->addWidget(button);
  };
  addButton(tr("Copy picture"), [this] {
    attempt([this] {
      QGuiApplication::clipboard()->setImage(figureImage(view_, settings_));
      view_.keepFigureSettings(settings_);
      notice_->post(Look::Good, tr("The picture is on the clipboard."));
    });
  });
  row->addStretch();
  for (const FileType format : {FileType::Png, FileType::Svg, FileType::Pdf, FileType::Csv}) {
    const QString suffix = toQt(nameOf(format)), label = tr("Save %1…").arg(suffix.toUpper());
    addButton(label, [=, this] {
      askWhereToSave(this, label, view_.name() + '.' + suffix, inputFilesOf(view_.workspace().experiment()),
                     [this](const QString& path) { save(path); });
    });
  }
  addButton(tr("Close"), [this] { reject(); });
  return row;
}

void ExportDialog::settingsChanged() {
  notice_->hide();
  previewDue_.start(kPreviewDelayMs);
}

void ExportDialog::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const Refusal& why) {
    notice_->post(Look::Bad, toQt(why.message()));
  }
}

void ExportDialog::showPreview() {
  // The view may still be waiting for the engine.
  if (!link_.idle()) previewDue_.start(4 * kPreviewDelayMs);
  attempt([this] {
    const QSize pixels = figurePixels(view_, settings_);
    const QSizeF mm = figureSizeMm(view_, settings_);
    const QSize fitted = pixels.scaled(kPreviewSize * devicePixelRatioF(), Qt::KeepAspectRatio);
    FigureSettings coarse = settings_;
    // Twice as fine as it is shown, so that thin lines keep their weight.
    coarse.dotsPerInch =
        std::clamp(2 * settings_.dotsPerInch * fitted.width() / pixels.width(), kLeastDotsPerInch, kMostDotsPerInch);
    QImage image = figureImage(view_, coarse).scaled(fitted, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatioF());
    preview_->setPixmap(QPixmap::fromImage(image));
    size_->setText(tr("%1 × %2 mm; as PNG, %3 × %4 pixels")
                       .arg(qRound(mm.width()))
                       .arg(qRound(mm.height()))
                       .arg(pixels.width())
                       .arg(pixels.height()));
    if (!figureFlaws(view_, settings_).isEmpty())
      size_->setText(size_->text() + '\n' + tr("Some labels do not fit. Try a wider figure, or smaller type."));
  });
}

void ExportDialog::save(const QString& path) {
  attempt([&] {
    const auto done = [this, path](std::int64_t) { notice_->post(Look::Good, tr("Saved %1.").arg(path)); };
    if (formatOf(path) != FileType::Csv) {
      writeFigure(view_, settings_, path);
      view_.keepFigureSettings(settings_);
      return done(0);
    }
    notice_->post(Look::Info, tr("Writing %1… Closing this dialog stops it.").arg(path));
    writer_.work([table = tableToExport(view_), path](
                     Engine& engine, const Context& context) { return writeTable(table, path, engine, context); },
                 done, [this](const Refusal& why) { notice_->post(Look::Bad, toQt(why.message())); });
  });
}

}  // namespace warpglass::gui
