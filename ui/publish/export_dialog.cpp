#include "ui/publish/export_dialog.h"

namespace credence {

namespace {

/// Takes a point or a comma as the decimal mark, whatever the locale, and no thousands marks.
class DecimalBox final : public QDoubleSpinBox {
public:
    using QDoubleSpinBox::QDoubleSpinBox;

    QValidator::State validate(QString& text, int& position) const override {
        return QDoubleSpinBox::validate(text.replace(',', '.'), position);
    }
};

}  // namespace

template <typename Field>
Field* ExportDialog::addField(const char* name, const QString& label) {
    Field* field = named(name, new Field(this));
    QLocale plain = QLocale::c();
    plain.setNumberOptions(QLocale::OmitGroupSeparator | QLocale::RejectGroupSeparator);
    field->setLocale(plain);
    field->setAccessibleName(label);
    field->setFixedSize(190, 26);
    auto* caption = new QLabel(label, this);
    const int row = form_->rowCount();
    form_->addWidget(caption, row, 0);
    form_->addWidget(field, row, 1);
    captions_[field] = caption;
    const auto changed = [this] { pause_.start(); };
    if constexpr (std::is_same_v<Field, QComboBox>) {
        connect(field, &Field::currentIndexChanged, this, changed);
    } else {
        connect(field, &Field::textChanged, this, changed);
    }
    return field;
}

ExportDialog::ExportDialog(Scene scene, std::vector<Panel> panels, const std::string& slot, const Theme& theme,
                           QWidget* parent)
    : CheckedDialog(tr("Export…"), parent),
      scene_(std::move(scene)),
      panels_(std::move(panels)),
      sweeps_(sweepsOf(scene_)),
      form_(new QGridLayout),
      preview_(plainLabel("preview", this)) {
    setWindowTitle(tr("Export a Figure"));
    pause_.setSingleShot(true);
    pause_.setInterval(0);
    form_->setVerticalSpacing(5);
    form_->setColumnMinimumWidth(0, 76);
    addContentFields(slot, theme);
    addSizeFields();
    addSweepFields();
    withScene_ = named("with_scene", new QCheckBox(tr("Reopens in Credence"), this));
    withScene_->setChecked(true);
    form_->addWidget(withScene_, form_->rowCount(), 1);

    preview_->setAccessibleName(tr("Preview"));
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    preview_->setAlignment(Qt::AlignCenter);
    verdict_->setMinimumHeight(40);
    form_->setRowStretch(form_->rowCount(), 1);
    form_->setContentsMargins({});
    auto* fields = new QScrollArea(this);
    makeSideColumn(*fields, tr("Settings"), 296)->setLayout(form_);
    rowOf(this, {fields, {columnOf(nullptr, {{preview_, 1}, verdict_, buttons_}, 6), 1}}, 8, {16, 16, 16, 16});
    resize(916, 560);
    connect(withScene_, &QCheckBox::toggled, this, &ExportDialog::refresh);
    connect(&pause_, &QTimer::timeout, this, &ExportDialog::refresh);
    refresh();
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/) {
    pause_.start();
}

void ExportDialog::addContentFields(const std::string& slot, const Theme& theme) {
    format_ = addField<QComboBox>("format", tr("Format"));
    format_->addItem(tr("PNG picture"), "png");
    format_->addItem(tr("PDF drawing"), "pdf");
    format_->addItem(tr("SVG drawing"), "svg");
    format_->addItem(tr("GIF animation"), "gif");
    format_->addItem(tr("Web page"), "html");
    format_->addItem(tr("CSV of the numbers"), "csv");
    if (findLab(scene_.lab).script != nullptr) {
        format_->addItem(tr("Python script"), "py");
    }
    slot_ = addField<QComboBox>("panels", tr("Panels"));
    slot_->addItem(tr("All, as laid out"), QString());
    for (const PanelSpec& panel : findLab(scene_.lab).panels) {
        if (std::ranges::count(panels_, panel.name, &Panel::slot) > 0) {
            slot_->addItem(translated(panel.label), QString::fromStdString(panel.name));
        }
    }
    slot_->setCurrentIndex(std::max(0, slot_->findData(QString::fromStdString(slot))));
    theme_ = addField<QComboBox>("theme", tr("Theme"));
    theme_->addItems({tr("Light"), tr("Dark"), tr("Print")});
    theme_->setCurrentIndex(static_cast<int>(&theme - allThemes().data()));
    title_ = addField<QLineEdit>("title", tr("Title"));
    xLabel_ = addField<QLineEdit>("x_label", tr("x axis"));
    yLabel_ = addField<QLineEdit>("y_label", tr("y axis"));
}

void ExportDialog::addSizeFields() {
    preset_ = addField<QComboBox>("preset", tr("Preset"));
    for (const FigurePreset& preset : figurePresets()) {
        preset_->addItem(translated(preset.label));
    }
    unit_ = addField<QComboBox>("unit", tr("Unit"));
    unit_->addItem(tr("Centimetres"), 2.54);
    unit_->addItem(tr("Inches"), 1.0);
    width_ = addField<DecimalBox>("width", tr("Width"));
    height_ = addField<DecimalBox>("height", tr("Height"));
    dpi_ = addField<QSpinBox>("dpi", tr("Resolution"));
    font_ = addField<DecimalBox>("font_size", tr("Font size"));
    width_->setRange(1, 500);
    height_->setRange(1, 500);
    dpi_->setRange(24, 2400);
    dpi_->setSuffix(tr(" dpi"));
    font_->setRange(4, 72);
    font_->setDecimals(1);
    font_->setSuffix(tr(" pt"));
    connect(preset_, &QComboBox::activated, this, &ExportDialog::applyPreset);
    connect(unit_, &QComboBox::currentIndexChanged, this, &ExportDialog::convertUnit);
    applyPreset();
}

void ExportDialog::addSweepFields() {
    sweep_ = addField<QComboBox>("sweep", tr("Animate"));
    const ParamSpecs specs = findLab(scene_.lab).parameters(scene_);
    for (const Sweep& sweep : sweeps_) {
        sweep_->addItem(sweep.name == Sweep::training ? tr("Training, in per cent")
                                                      : translated(findSpec(specs, sweep.name).label));
    }
    from_ = addField<QLineEdit>("from", tr("From"));
    to_ = addField<QLineEdit>("to", tr("To"));
    frames_ = addField<QSpinBox>("frames", tr("Frames"));
    frames_->setRange(2, maxFrames);
    connect(sweep_, &QComboBox::currentIndexChanged, this, &ExportDialog::applySweep);
    applySweep();
}

void ExportDialog::applyPreset() {
    const FigurePreset& preset = figurePresets().at(preset_->currentIndex());
    width_->setValue(preset.centimetres.width() / 2.54 * unitsPerInch_);
    height_->setValue(preset.centimetres.height() / 2.54 * unitsPerInch_);
    dpi_->setValue(preset.dpi);
    font_->setValue(preset.fontPoints);
    // A column has room for one panel.
    if (preset.centimetres.width() < 10 && slot_->currentIndex() == 0) {
        slot_->setCurrentIndex(1);
    }
}

void ExportDialog::convertUnit() {
    const double factor =
        unit_->currentData().toDouble() / std::exchange(unitsPerInch_, unit_->currentData().toDouble());
    width_->setValue(width_->value() * factor);
    height_->setValue(height_->value() * factor);
}

void ExportDialog::applySweep() {
    const Sweep& sweep = sweeps_.at(sweep_->currentIndex());
    from_->setText(QString::number(sweep.from));
    to_->setText(QString::number(sweep.to));
    frames_->setValue(sweep.frames);
}

QString ExportDialog::extension() const {
    return format_->currentData().toString();
}

Scene ExportDialog::chosenScene() const {
    Scene scene = scene_;
    if (slot_->currentIndex() > 0) {
        scene.view.focus = slot_->currentData().toString().toStdString();
    }
    return scene;
}

std::vector<Panel> ExportDialog::chosenPanels() const {
    return filtered(panels_, [focus = chosenScene().view.focus](const Panel& panel) {
        return focus.empty() || panel.slot() == focus;
    });
}

FigureSettings ExportDialog::settings() const {
    const auto typed = [](const QLineEdit* field) {
        return field->isModified() ? std::optional(field->text().toStdString()) : std::nullopt;
    };
    FigureSettings settings{.theme = &allThemes().at(theme_->currentIndex()),
                            .inches = QSizeF(width_->value(), height_->value()) / unitsPerInch_,
                            .dpi = 1.0 * dpi_->value(),
                            .fontPoints = font_->value(),
                            .words = {typed(title_), typed(xLabel_), typed(yLabel_)},
                            .withScene = withScene_->isChecked()};
    if (extension() != "gif") {
        return settings;
    }
    const auto from = parseTypedNumber(from_->text().toStdString());
    const auto to = parseTypedNumber(to_->text().toStdString());
    if (!from || !to) {
        throw InputError("From and To must be numbers.");
    }
    settings.sweep = {sweeps_.at(sweep_->currentIndex()).name, *from, *to, frames_->value()};
    return settings;
}

void ExportDialog::refresh() {
    const QString format = extension();
    const bool pixels = format == "png" || format == "gif";
    const bool drawn = format != "csv" && format != "py" && format != "html";
    const bool carries = format == "png" || format == "svg";
    const auto showRows = [this](const QWidgetList& fields, bool shown) {
        for (QWidget* field : fields) {
            field->setVisible(shown);
            captions_.value(field)->setVisible(shown);
        }
    };
    showRows({theme_, preset_, unit_, width_, height_, font_}, drawn);
    showRows({title_, xLabel_, yLabel_}, drawn || format == "py");
    showRows({slot_}, format != "py");
    showRows({dpi_}, pixels);
    showRows({sweep_, from_, to_, frames_}, format == "gif");
    withScene_->setVisible(carries);
    const std::vector<Panel> panels = chosenPanels();
    for (const auto& [field, usual] : {std::pair{title_, panels.front().title},
                                       {xLabel_, panels.front().x.label},
                                       {yLabel_, panels.front().y.label}}) {
        if (!field->isModified() && field->text() != translated(usual)) {
            field->setText(translated(usual));
            field->setCursorPosition(0);
        }
    }
    check([&] {
        const FigureSettings chosen = settings();
        if (chosen.sweep) {
            chosen.checkFrames(Animation(scene_, *chosen.sweep).frameCount());
        }
        Figure figure = chosen.figure(panels);
        const QSize size = (figure.size * figure.pixelRatio).toSize();
        const QString doubts = drawn ? QString::fromStdString(joined(figure.warnings(pixels), " ")) : QString();
        figure.pixelRatio = devicePixelRatioF() *
                            figure.size.scaled(preview_->size().expandedTo({100, 100}), Qt::KeepAspectRatio).width() /
                            figure.size.width();
        QPixmap picture = QPixmap::fromImage(figure.image());
        picture.setDevicePixelRatio(devicePixelRatioF());
        preview_->setPixmap(picture);
        const QString data =
            !drawn     ? tr("The file holds the data.")
            : !carries ? QString()
            : chosen.withScene
                ? tr("The scene goes with the file, and so do all of its data. Untick the box to leave them out.")
                : tr("The file holds only the picture.");
        return QString((pixels ? tr("%1 × %2 pixels. ").arg(size.width()).arg(size.height()) : QString()) +
                       (doubts.isEmpty() ? data : doubts));
    });
}

}  // namespace credence
