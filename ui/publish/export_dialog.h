#pragma once

#include <QSpinBox>

#include "ui/publish/figure_preview.h"
#include "ui/publish/figure_settings.h"
#include "ui/style/widgets.h"

namespace credence {

/// Chooses a figure's format, panels, size, type and words, beside a preview.
class ExportDialog final : public CheckedDialog {
    Q_OBJECT
public:
    /// `panels` are the scene's as the window shows them. An empty slot is the whole page.
    ExportDialog(Scene scene, const std::vector<Panel>& panels, const std::string& slot, const Theme& theme,
                 QWidget* parent);

    /// Without the dot.
    QString extension() const;
    /// The scene with its view on the chosen panels.
    const Scene& chosenScene() const { return figure_.scene(); }
    const std::vector<Panel>& chosenPanels() const { return figure_.panels(); }
    FigureSettings settings() const;

signals:
    /// The figure's options are to show in the window, and so be saved with the scene.
    void kept(const credence::View& view);
    void snippetRequested(const credence::Scene& scene);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    template <typename Field>
    Field* addField(const char* name, const QString& label);
    void addContentFields(const std::string& slot, const Theme& theme);
    void addSizeFields();
    void addSweepFields();
    void applyPreset();
    void convertUnit();
    void applySweep();
    FigureTexts figureTexts() const;
    QString command() const;
    void showFields();
    /// Gives what the figure comes to.
    QString showPreview();
    void refresh();

    Scene scene_;
    FigurePreview figure_;
    std::map<std::string, QLineEdit*> options_;
    QPlainTextEdit* command_;
    std::vector<Sweep> sweeps_;
    double unitsPerInch_ = 2.54;
    QGridLayout* form_;  ///< In Qt 6.4, a QFormLayout with hidden rows sets its fields over their labels.
    QHash<const QWidget*, QLabel*> captions_;
    QComboBox* format_ = nullptr;
    QComboBox* slot_ = nullptr;
    QComboBox* theme_ = nullptr;
    QLineEdit* title_ = nullptr;
    QLineEdit* xLabel_ = nullptr;
    QLineEdit* yLabel_ = nullptr;
    QComboBox* preset_ = nullptr;
    QComboBox* unit_ = nullptr;
    QDoubleSpinBox* width_ = nullptr;
    QDoubleSpinBox* height_ = nullptr;
    QSpinBox* dpi_ = nullptr;
    QDoubleSpinBox* font_ = nullptr;
    QComboBox* sweep_ = nullptr;
    QLineEdit* from_ = nullptr;
    QLineEdit* to_ = nullptr;
    QSpinBox* frames_ = nullptr;
    QCheckBox* withScene_ = nullptr;
    QLabel* preview_;

    QTimer pause_;
};

}  // namespace credence
