#include <QButtonGroup>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QSyntaxHighlighter>
#include <QTimer>

#include "core/live/formula_field.h"
#include "ui/controls/control.h"
#include "ui/controls/mode_chips.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

class ProgramHighlighter final : public QSyntaxHighlighter {
public:
    explicit ProgramHighlighter(QPlainTextEdit* editor) : QSyntaxHighlighter(editor->document()), editor_(editor) {}

protected:
    void highlightBlock(const QString& line) override {
        static const std::map<std::string, QPalette::ColorRole> roles{
            {"comment", QPalette::PlaceholderText}, {"number", QPalette::LinkVisited}, {"call", QPalette::Link}};
        int start = 0;
        for (const Highlight& part : highlightsOf(line.toStdString())) {
            const auto length = static_cast<int>(QString::fromStdString(part.text).size());
            if (roles.contains(part.kind)) {
                setFormat(start, length, editor_->palette().color(roles.at(part.kind)));
            }
            start += length;
        }
    }

private:
    QPlainTextEdit* editor_;
};

/// A formula that is fitted as it is typed, with its fault beneath it, and the columns that complete or build it.
class FormulaControl final : public Control {
    Q_DECLARE_TR_FUNCTIONS(credence::FormulaControl)

public:
    FormulaControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent)
        : Control(spec, intents, parent),
          editor_(named("text", new QPlainTextEdit(this))),
          fault_(paragraph("fault", this, QPalette::BrightText)),
          restore_(named("unfinished", sharingRow(new QPushButton(translated(FormulaField::unfinishedLabel), this)))),
          modes_(new QButtonGroup(this)) {
        editor_->setFixedHeight(spec.kind == ParamKind::Formula ? 62 : 46);
        if (spec.isProgram) {
            editor_->setFixedHeight(170);
            editor_->setFont(typeface(12));
            highlighter_ = new ProgramHighlighter(editor_);
        }
        editor_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        editor_->setTabChangesFocus(true);
        editor_->installEventFilter(this);
        fault_->setFont(typeface(11));
        fault_->hide();
        restore_->hide();
        columnOf(this,
                 {rowOf(nullptr, {{makeLabel(editor_), 1}, makeResetButton()}, 0), editor_,
                  modeChips(columnModes, modes_, this), makeOffers(), fault_, restore_},
                 3);
        for (QAbstractButton* mode : modes_->buttons()) {
            mode->setVisible(spec.kind == ParamKind::Formula);
        }
        pause_.setSingleShot(true);
        pause_.setInterval(250);
        connect(&pause_, &QTimer::timeout, this, &FormulaControl::submit);
        connect(editor_, &QPlainTextEdit::textChanged, this, &FormulaControl::followTyping);
        connect(editor_, &QPlainTextEdit::cursorPositionChanged, this, &FormulaControl::showOffers);
        connect(&intents, &ControlIntents::resetRequested, this, [this](const std::string& name) {
            if (name == this->spec().name) {
                showScene(taken_);
            }
        });
        connect(restore_, &QPushButton::clicked, this, [this] {
            editor_->setFocus();
            restore_->hide();
            showField({unfinished_});
            submit();
        });
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent&>(*event).key() : 0;
        if (event->type() == QEvent::PaletteChange && highlighter_ != nullptr) {
            const QSignalBlocker quiet(editor_);
            highlighter_->rehighlight();
        }
        if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !spec().isProgram) {
            submit();
        } else if (key == Qt::Key_Tab && field().completes(spec())) {
            use(0);
        } else if (key == Qt::Key_Escape && !spec().isProgram) {
            showScene(taken_);
        } else {
            return false;
        }
        return true;
    }

private:
    QLayout* makeOffers() {
        auto* grid = new QGridLayout;
        grid->setSpacing(3);
        for (int i = 0; i < static_cast<int>(FormulaField::mostOffers); ++i) {
            QPushButton* button = offers_.emplace_back(sharingRow(new QPushButton(this)));
            button->setFixedHeight(22);
            button->setFont(typeface(12));
            connect(button, &QPushButton::clicked, this, [this, i] { use(i); });
            grid->addWidget(button, i / 2, i % 2);
        }
        return grid;
    }

    FormulaField field() const {
        const QString text = editor_->toPlainText();
        const int cursor = editor_->textCursor().position();
        return {text.left(cursor).toStdString(), text.mid(cursor).toStdString()};
    }

    std::string typed() const { return std::string(trimmed(editor_->toPlainText().toStdString())); }

    void showField(const FormulaField& shown) {
        isShowing_ = true;
        editor_->setPlainText(QString::fromStdString(shown.before + shown.after));
        isShowing_ = false;
        QTextCursor cursor = editor_->textCursor();
        cursor.setPosition(static_cast<int>(QString::fromStdString(shown.before).size()));
        editor_->setTextCursor(cursor);
        pause_.stop();
        fault_->hide();
    }

    /// Shows the scene's text, and keeps whatever was typed but not yet taken.
    void showScene(const std::string& text) {
        if (!typed().empty() && typed() != trimmed(taken_) && typed() != text) {
            unfinished_ = editor_->toPlainText().toStdString();
            restore_->show();
        }
        showField({taken_ = text});
    }

    void take(bool continuous) {
        restore_->hide();
        ask(taken_ = typed(), continuous);
    }

    void showOffers() {
        const std::vector<Option> offers = field().offers(spec());
        for (std::size_t i = 0; i < offers_.size(); ++i) {
            const QString label = i < offers.size() ? QString::fromStdString(offers[i].label) : QString();
            QSizePolicy policy = offers_[i]->sizePolicy();
            policy.setRetainSizeWhenHidden(i < spec().options.size());  // so that nothing below moves during typing
            offers_[i]->setSizePolicy(policy);
            offers_[i]->setObjectName("offer " + label);
            offers_[i]->setAccessibleName(label);
            offers_[i]->setToolTip(plainTip(label));
            offers_[i]->setText(offers_[i]->fontMetrics().elidedText(label, Qt::ElideMiddle, 116).replace('&', "&&"));
            offers_[i]->setVisible(i < offers.size());
        }
    }

    void use(std::size_t offer) {
        showField(
            field().with(spec(), field().offers(spec()).at(offer).name, columnModes.at(modes_->checkedId()).name));
        editor_->setFocus();
        submit();
    }

    void followTyping() {
        if (isShowing_ || typed() == taken_ || !FormulaField::followsEachKey(scene_, spec()) ||
            !field().faultIn(scene_, spec()).empty()) {
            pause_.start();
            return;
        }
        pause_.stop();
        fault_->hide();
        take(true);
    }

    void submit() {
        pause_.stop();
        const std::string fault = field().faultIn(scene_, spec());
        fault_->setText(QString::fromStdString(fault));
        fault_->setVisible(!fault.empty());
        if (fault.empty()) {
            take(false);
        }
    }

    void refresh(const Scene& scene) override {
        scene_ = scene;
        if (const std::string text = valueText(scene.value(spec().name)); text != taken_) {
            showScene(text);
        }
        showOffers();
    }

    QPlainTextEdit* editor_;
    ProgramHighlighter* highlighter_ = nullptr;
    QLabel* fault_;
    QPushButton* restore_;
    QButtonGroup* modes_;
    std::vector<QPushButton*> offers_;
    QTimer pause_;
    Scene scene_;
    std::string taken_;
    std::string unfinished_;
    bool isShowing_ = false;  // the text is being set, and not typed
};

}  // namespace

Control* formulaControl(const ParamSpec& spec, ControlIntents& intents, QWidget* parent) {
    return new FormulaControl(spec, intents, parent);
}

}  // namespace credence
