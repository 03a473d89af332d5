#include "ui/publish/export_dialog.h"

#include "core/course/sharing.h"

namespace credence {

namespace {

constexpr int animatesRole = Qt::UserRole + 1;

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

ExportDialog::ExportDialog(Scene scene, const std::vector<Panel>& panels, const std::string& slot, const Theme& theme,
                           QWidget* parent)
    : CheckedDialog(tr("Export…"), parent),
      scene_(std::move(scene)),
      figure_(scene_, panels),
      command_(named("command", new QPlainTextEdit(this))),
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
    const FigureTexts present = figureTextsOf(scene_);
    for (const FigureOption& option : figureOptions) {
        QLineEdit* field = options_[option.name] = addField<QLineEdit>(option.name, translated(option.label));
        field->setPlaceholderText(option.example);
        field->setText(QString::fromStdString(present.contains(option.name) ? present.at(option.name) : ""));
    }
    command_->setAccessibleName(tr("The command that makes this figure"));
    command_->setReadOnly(true);
    command_->setTabChangesFocus(true);
    command_->setFixedHeight(46);
    QPushButton* keep = named("keep", buttons_->addButton(tr("Show in the Window"), QDialogButtonBox::ActionRole));
    QPushButton* embed = named("embed", new QPushButton(tr("Embed…"), this));
    embed->setToolTip(plainTip(tr("Gives the HTML that shows this figure live in your own page or slides.")));
    embed->setAutoDefault(false);
    connect(embed, &QPushButton::clicked, this, [this] { emit snippetRequested(chosenScene()); });
    const auto announce = [this] {
        View view = chosenScene().view;
        view.focus = view.figure.hasMultiples() ? view.focus : scene_.view.focus;
        emit kept(view);
    };
    connect(keep, &QPushButton::clicked, this, [=, this] {
        if (accept_->isEnabled()) {
            announce();
            reject();
        }
    });
    connect(this, &QDialog::accepted, this, announce);
    connect(&figure_, &FigurePreview::computed, this, &ExportDialog::refresh);
    withScene_ = named("with_scene", new QCheckBox(tr("Reopens in Credence"), this));
    withScene_->setChecked(!holdsUsersData(scene_));
    form_->addWidget(withScene_, form_->rowCount(), 1);

    preview_->setAccessibleName(tr("Preview"));
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    preview_->setAlignment(Qt::AlignCenter);
    verdict_->setMinimumHeight(40);
    form_->setRowStretch(form_->rowCount(), 1);
    form_->setContentsMargins({});
    auto* fields = new QScrollArea(this);
    makeSideColumn(*fields, tr("Settings"), 296)->setLayout(form_);
    rowOf(this,
          {fields,
           {columnOf(nullptr, {{preview_, 1}, verdict_, rowOf(nullptr, {{command_, 1}, embed}, 6), buttons_}, 6), 1}},
          8, {16, 16, 16, 16});
    resize(1000, 680);
    connect(withScene_, &QCheckBox::toggled, this, &ExportDialog::refresh);
    connect(&pause_, &QTimer::timeout, this, &ExportDialog::refresh);
    refresh();
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/) {
    pause_.start();
}

void ExportDialog::addContentFields(const std::string& slot, const Theme& theme) {
    format_ = addField<QComboBox>("format", tr("Format"));
    format_->addItem(tr("PNG image"), "png");
    format_->addItem(tr("PDF drawing"), "pdf");
    format_->addItem(tr("SVG drawing"), "svg");
    for (const auto& [label, extension] : {std::pair{tr("GIF animation"), "gif"},
                                           {tr("MP4 animation"), "mp4"},
                                           {tr("PDF, a page for each frame"), "pdf"},
                                           {tr("PNG, numbered frames"), "png"}}) {
        format_->addItem(label, extension);
        format_->setItemData(format_->count() - 1, true, animatesRole);
    }
    format_->addItem(tr("Web page"), "html");
    format_->addItem(tr("CSV of the numbers"), "csv");
    format_->addItem(tr("Python script"), "py");
    slot_ = addField<QComboBox>("panels", tr("Panels"));
    slot_->addItem(tr("All, as laid out"), QString());
    for (const PanelSpec& panel : findLab(scene_.lab).panels) {
        if (std::ranges::count(figure_.panels(), panel.name, &Panel::slot) > 0) {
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

FigureTexts ExportDialog::figureTexts() const {
    FigureTexts texts;
    for (const auto& [name, field] : options_) {
        if (!field->text().isEmpty()) {
            texts[name] = field->text().toStdString();
        }
    }
    for (const auto& [name, field] : {std::pair{"title", title_}, {"x-label", xLabel_}, {"y-label", yLabel_}}) {
        if (field->isModified()) {
            texts[name] = field->text().toStdString();
        }
    }
    return texts;
}

QString ExportDialog::command() const {
    const FigureSettings chosen = settings();
    const auto words = exportWords(chosenScene());
    std::string text = "credence export " +
                       words.value_or("scene.credence" +
                                      (chosenScene().view.focus.empty() ? "" : " --panel " + chosenScene().view.focus));
    if (theme_->isVisibleTo(this)) {
        text += chosen.isForPaper ? " --preset paper" : "";
        text += fmt::format(" --size {:.4g}x{:.4g}cm --dpi {} --font-size {} --theme {}", 2.54 * chosen.inches.width(),
                            2.54 * chosen.inches.height(), chosen.dpi, *chosen.fontPoints, chosen.theme->name);
    }
    if (const auto& sweep = chosen.sweep) {
        text += fmt::format(" --animate {}={}:{}:{}", sweep->name, sweep->from, sweep->to, sweep->frames);
    }
    if (withScene_->isVisibleTo(this) && withScene_->isChecked() == holdsUsersData(scene_)) {
        text += withScene_->isChecked() ? " --with-scene" : " --no-scene";
    }
    return QString::fromStdString(text) + (chosen.sweep && extension() == "png" ? " -o frame-%03d." : " -o figure.") +
           extension() + (words ? "" : tr("  # once this is shown in the window and saved"));
}

FigureSettings ExportDialog::settings() const {
    FigureSettings settings{.theme = &allThemes().at(theme_->currentIndex()),
                            .inches = QSizeF(width_->value(), height_->value()) / unitsPerInch_,
                            .dpi = 1.0 * dpi_->value(),
                            .fontPoints = font_->value(),

                            .withScene = withScene_->isChecked(),
                            .isForPaper = figurePresets().at(preset_->currentIndex()).isForPaper};
    if (!format_->currentData(animatesRole).toBool()) {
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

void ExportDialog::showFields() {
    const QString format = extension();
    const bool drawn = format != "csv" && format != "py" && format != "html";
    const auto showRows = [this](const QWidgetList& fields, bool shown) {
        for (QWidget* field : fields) {
            field->setVisible(shown);
            captions_.value(field)->setVisible(shown);
        }
    };
    showRows({theme_, preset_, unit_, width_, height_, font_}, drawn);
    const bool animates = format_->currentData(animatesRole).toBool();
    showRows({dpi_}, format == "png" || format == "gif" || format == "mp4");
    showRows({sweep_, from_, to_, frames_}, animates);
    withScene_->setVisible(!animates && (format == "png" || format == "svg"));
    const std::vector<Panel>& panels = chosenPanels();
    for (const auto& [field, usual] : {std::pair{title_, panels.front().title},
                                       {xLabel_, panels.front().x.label},
                                       {yLabel_, panels.front().y.label}}) {
        if (!field->isModified() && field->text() != translated(usual)) {
            const QSignalBlocker quiet(field);
            field->setText(translated(usual));
            field->setCursorPosition(0);
        }
    }
}

QString ExportDialog::showPreview() {
    const FigureSettings chosen = settings();
    if (chosen.sweep && extension() != "pdf") {
        chosen.checkFrames(Animation(scene_, *chosen.sweep).frameCount());
    }
    Figure figure = chosen.figure(chosenPanels(), chosenScene());
    const bool pixels = dpi_->isVisibleTo(this);
    const QSize size = (figure.size * figure.pixelRatio).toSize();
    QStringList parts{pixels ? tr("%1 × %2 pixels.").arg(size.width()).arg(size.height()) : QString()};
    const QString warnings = QString::fromStdString(joined(figure.warnings(pixels), " "));

    const double trueSize = std::clamp(physicalDpiX() / 96.0, 0.75, 2.5);
    const double zoom =
        std::min(trueSize, figure.size.scaled(preview_->size().expandedTo({100, 100}), Qt::KeepAspectRatio).width() /
                               figure.size.width());
    figure.pixelRatio = devicePixelRatioF() * zoom;
    QPixmap picture = QPixmap::fromImage(figure.image());
    picture.setDevicePixelRatio(devicePixelRatioF());
    preview_->setPixmap(picture);
    command_->setPlainText(command());
    if (!theme_->isVisibleTo(this)) {
        return tr("The file holds the data that it uses.");
    }
    parts << (zoom == trueSize ? tr("Shown at its true size.") : tr("Shown at %1%.").arg(qRound(100 * zoom / trueSize)))
          << warnings;
    if (warnings.isEmpty() && withScene_->isVisibleTo(this)) {
        parts << (withScene_->isChecked()
                      ? tr("The scene goes with the file, and so do the data that it uses. The last box among "
                           "the settings leaves them out.")
                      : tr("The file holds only the image."));
    }
    return parts.join(' ').simplified();
}

void ExportDialog::refresh() {
    bool ready = true;
    showFields();
    command_->clear();
    check([&] {
        ready = figure_.follow(slot_->currentData().toString().toStdString(), figureTexts());
        showFields();
        return ready ? showPreview() : tr("Computing…");
    });
    accept_->setEnabled(accept_->isEnabled() && ready);
}

}  // namespace credence
