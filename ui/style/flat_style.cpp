#include "ui/style/flat_style.h"

#include <QProxyStyle>
#include <QScreen>
#include <QToolTip>

#include "ui/style/icons.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

constexpr int knobSize = 16;

bool has(const QStyleOption* option, QStyle::StateFlag flag) {
    return option->state.testFlag(flag);
}

bool showsFocus(const QStyleOption* option) {
    return has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange);
}

void box(QPainter* painter, const QRectF& rect, const QColor& fill, const QColor& edge, double radius = 5) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setBrush(fill);
    painter->setPen(edge);
    painter->drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter->restore();
}

/// Fusion's metrics and behaviour, without its gradients and bevels. Every colour comes from the palette.
class FlatStyle final : public QProxyStyle {
public:
    using QProxyStyle::polish;

    void polish(QWidget* widget) override {
        QProxyStyle::polish(widget);
        if (qobject_cast<QDialog*>(widget) != nullptr) {
            widget->installEventFilter(this);
        }
    }

    /// Keeps every dialog, with its frame, within the screen.
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (auto* dialog = qobject_cast<QDialog*>(watched); dialog != nullptr && event->type() == QEvent::Show) {
            dialog->resize(dialog->size().boundedTo(dialog->screen()->availableSize() - QSize(8, 40)));
        }
        return QProxyStyle::eventFilter(watched, event);
    }
    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const QPalette& palette = option->palette;
        const QColor accent = palette.color(QPalette::Highlight);
        const QColor edge = showsFocus(option) ? accent : palette.color(QPalette::Mid);
        switch (element) {
            case PE_PanelButtonCommand:
                box(painter, option->rect, buttonFill(option, palette.color(QPalette::Base)), edge);
                break;
            case PE_PanelButtonTool: {
                const bool bare = has(option, State_AutoRaise);
                box(painter, option->rect, buttonFill(option, palette.color(bare ? QPalette::Window : QPalette::Base)),
                    bare ? Qt::transparent : edge);
                break;
            }
            case PE_PanelLineEdit:
                if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
                    frame != nullptr && frame->lineWidth > 0) {
                    box(painter, option->rect, palette.color(QPalette::Base),
                        has(option, State_HasFocus) ? accent : edge);
                } else {
                    QProxyStyle::drawPrimitive(element, option, painter, widget);
                }
                break;
            case PE_IndicatorCheckBox:
                box(painter, option->rect, has(option, State_On) ? accent : palette.color(QPalette::Base),
                    has(option, State_On) ? accent : palette.color(QPalette::PlaceholderText), 4);
                if (has(option, State_On)) {
                    paintIcon(*painter, Icon::Tick, option->rect, palette.color(QPalette::Base));
                }
                break;
            case PE_FrameFocusRect:
                if (has(option, State_KeyboardFocusChange)) {
                    box(painter, option->rect, Qt::transparent, accent, 4);
                }
                break;
            case PE_FrameStatusBarItem:
                break;
            default:
                QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        if (element == CE_HeaderSection) {
            painter->fillRect(option->rect, option->palette.window());
        } else if (element == CE_HeaderLabel) {
            // NOLINTNEXTLINE(bugprone-parent-virtual-call): Fusion does not elide
            QCommonStyle::drawControl(element, option, painter, widget);
        } else {
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        const QPalette& palette = option->palette;
        if (control == CC_Slider) {
            drawSlider(option, painter, widget);
        } else if (control == CC_ComboBox) {
            box(painter, option->rect, buttonFill(option, palette.color(QPalette::Base)),
                palette.color(showsFocus(option) ? QPalette::Highlight : QPalette::Mid));
            paintIcon(*painter, Icon::Down, QRectF(option->rect.right() - 21, option->rect.center().y() - 8, 18, 18),
                      palette.color(QPalette::PlaceholderText));
        } else if (control == CC_SpinBox) {
            box(painter, option->rect, palette.color(QPalette::Base),
                palette.color(has(option, State_HasFocus) ? QPalette::Highlight : QPalette::Mid));
            for (const auto& [part, arrow] : {std::pair(SC_SpinBoxUp, Icon::Up), {SC_SpinBoxDown, Icon::Down}}) {
                const QPointF centre = QRectF(subControlRect(control, option, part, widget)).center();
                paintIcon(*painter, arrow, QRectF(centre - QPointF(9, 7), QSizeF(14, 14)),
                          palette.color(QPalette::PlaceholderText));
            }
        } else if (control == CC_ScrollBar) {
            painter->fillRect(option->rect, palette.window());
            box(painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                palette.color(QPalette::Mid), Qt::transparent, 3);
        } else {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        switch (metric) {
            case PM_SliderLength:
            case PM_SliderThickness:
                return knobSize + 2;
            case PM_IndicatorWidth:
            case PM_IndicatorHeight:
                return 16;
            case PM_ScrollBarExtent:
                return 10;
            default:
                return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        switch (hint) {
            case SH_Slider_AbsoluteSetButtons:
                return Qt::LeftButton;
            case SH_ComboBox_AllowWheelScrolling:
            case SH_ComboBox_Popup:
            case SH_DialogButtonBox_ButtonsHaveIcons:
            case SH_UnderlineShortcut:
                return 0;
            default:
                return QProxyStyle::styleHint(hint, option, widget, result);
        }
    }

private:
    static QColor buttonFill(const QStyleOption* option, const QColor& resting) {
        const QColor on =
            has(option, State_On) ? mixed(resting, option->palette.color(QPalette::Highlight), 0.16) : resting;
        const bool hovered = has(option, State_MouseOver) && has(option, State_Enabled);
        const double hoverTint = hovered ? 0.06 : 0;
        return mixed(on, option->palette.color(QPalette::Text), has(option, State_Sunken) ? 0.12 : hoverTint);
    }

    void drawSlider(const QStyleOptionComplex* option, QPainter* painter, const QWidget* widget) const {
        const QPalette& palette = option->palette;
        const QColor accent = palette.color(has(option, State_Enabled) ? QPalette::Highlight : QPalette::Mid);
        const QPointF knob(QRectF(subControlRect(CC_Slider, option, SC_SliderHandle, widget)).center().x(),
                           QRectF(option->rect).center().y());
        QRectF track(option->rect.left() + 1, knob.y() - 2.5, option->rect.width() - 2, 5);
        box(painter, track, palette.color(QPalette::Mid), Qt::transparent, 2);
        track.setRight(knob.x());
        box(painter, track, accent, Qt::transparent, 2);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(accent, 2));
        painter->setBrush(showsFocus(option) || has(option, State_Sunken) ? accent : palette.color(QPalette::Base));
        painter->drawEllipse(knob, knobSize / 2.0 - 1, knobSize / 2.0 - 1);
        painter->restore();
    }
};

}  // namespace

void applyTheme(const Theme& theme) {
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new FlatStyle);
        QFont shaped = typeface(13);
        shaped.setStyleStrategy(QFont::NoSubpixelAntialias);
        QApplication::setFont(shaped);
    }
    QPalette palette(toQt(theme.surface), toQt(theme.surface));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, toQt(theme.ink));
        palette.setColor(QPalette::Disabled, role, mixed(toQt(theme.surface), toQt(theme.ink), 0.4));
    }
    for (const auto role : {QPalette::Base, QPalette::ToolTipBase, QPalette::HighlightedText}) {
        palette.setColor(role, toQt(theme.paper));
    }
    palette.setColor(QPalette::AlternateBase, toQt(theme.surface));
    palette.setColor(QPalette::PlaceholderText, toQt(theme.muted));
    palette.setColor(QPalette::Mid, toQt(theme.border));
    palette.setColor(QPalette::Highlight, toQt(theme.accent));
    palette.setColor(QPalette::Link, toQt(theme.accent));
    palette.setColor(QPalette::LinkVisited, toQt(theme.line(Role::Prior)));
    palette.setColor(QPalette::BrightText, toQt(theme.danger));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

}  // namespace credence
