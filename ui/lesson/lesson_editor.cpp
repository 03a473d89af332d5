#include "ui/lesson/lesson_editor.h"

#include <QFileDialog>
#include <QListWidget>
#include <QPlainTextEdit>

#include "core/course/spans.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

template <typename Part>
EditorForm::Access<Part> partOf(Part LessonStep::* member) {
    return [=](Lesson& /*lesson*/, LessonStep& step) -> Part& { return step.*member; };
}

template <typename Part>
EditorForm::Access<Part> partOf(Part Question::* member) {
    return [=](Lesson& /*lesson*/, LessonStep& step) -> Part& { return step.ask.*member; };
}

template <typename Part>
EditorForm::Access<Part> partOf(Part Lesson::* member) {
    return [=](Lesson& lesson, LessonStep& /*step*/) -> Part& { return lesson.*member; };
}

bool hasLab(const LessonStep& step) {
    return !step.isSlide;
}

auto asksAny(std::set<Question::Kind> kinds) {
    return [kinds = std::move(kinds)](const LessonStep& step) { return kinds.contains(step.ask.kind); };
}

std::string unusedId(const Lesson& lesson) {
    for (std::size_t number = lesson.questions().size();; ++number) {
        if (std::string id = fmt::format("q{}", number);
            std::ranges::none_of(lesson.steps, [&](const LessonStep& step) { return step.ask.id == id; })) {
            return id;
        }
    }
}

}  // namespace

LessonEditor::LessonEditor(Draft& draft, LessonSession& session, LiveReport& live, QWidget* parent)
    : QWidget(parent),
      draft_(draft),
      session_(session),
      live_(live),
      steps_(named("steps", new QListWidget)),
      fault_(paragraph("fault", this, QPalette::BrightText)),
      scroll_(new QScrollArea(this)) {
    constexpr int width = 320;
    setAccessibleName(tr("Lesson editor"));
    setFixedWidth(width);
    columnOf(makeSideColumn(*scroll_, tr("The step's fields"), width), {}, 0, {12, 0, 12, 12});
    steps_->setAccessibleName(tr("Steps"));
    steps_->setMaximumHeight(112);
    steps_->setMinimumHeight(40);
    steps_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    fault_->setMaximumHeight(96);
    fault_->setAlignment(Qt::AlignTop);
    QBoxLayout* tabs = rowOf(nullptr, {}, 2);
    columnOf(this, {columnOf(nullptr, {steps_, makeStepButtons(), tabs, fault_}, 5, {12, 10, 12, 2}), {scroll_, 1}}, 0);
    fillWordsPage(*addPage(tabs, "words_tab", tr("Words")));
    fillMathsPage(*addPage(tabs, "maths_tab", tr("Maths")));
    fillQuestionPage(*addPage(tabs, "question_tab", tr("Question")));
    fillLessonPage(*addPage(tabs, "lesson_tab", tr("Lesson")));
    static_cast<QBoxLayout*>(scroll_->widget()->layout())->addStretch();
    setFocusProxy(steps_);

    connect(steps_, &QListWidget::currentRowChanged, &draft_, &Draft::select, Qt::QueuedConnection);
    connect(steps_, &QListWidget::clicked, &draft_, [this](const QModelIndex& row) {
        if (!session_.isOpen()) {
            draft_.select(row.row());
        }
    });
    connect(&draft_, &Draft::restructured, this, [this] { follow(true); });
    connect(&draft_, &Draft::reworded, this, [this] { follow(false); });
    connect(&draft_, &Draft::refused, this, &LessonEditor::showFault);
    connect(&live_, &LiveReport::becameCurrent, this, [this] {
        for (EditorForm* page : isVisible() ? pages_ : std::vector<EditorForm*>{}) {
            page->follow(false);
        }
    });
    follow(true);
}

QLayout* LessonEditor::makeStepButtons() {
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    const auto add = [&](const char* name, const QString& text, const QString& tip,
                         const std::function<void()>& handler) {
        QPushButton* button = named(name, sharingRow(new QPushButton(text)));
        button->setToolTip(plainTip(tip));
        button->setFixedHeight(26);
        connect(button, &QPushButton::clicked, this, handler);
        grid->addWidget(button, grid->count() / 3, grid->count() % 3);
    };
    add("add_step", tr("Add step"), tr("Adds what the window shows now as a step."), [this] { draft_.addStep(); });
    add("add_slide", tr("Add slide"), tr("Adds a step of words, maths and pictures, with no lab."),
        [this] { draft_.addSlide(); });
    add("replace_scene", tr("Update"), tr("Gives the selected step what the window shows now."),
        [this] { draft_.replaceScene(); });
    add("step_up", tr("Earlier"), tr("Moves the selected step up."), [this] { draft_.moveStep(-1); });
    add("step_down", tr("Later"), tr("Moves the selected step down."), [this] { draft_.moveStep(1); });
    add("remove_step", tr("Remove"), tr("Removes the selected step."), [this] { draft_.removeStep(); });
    add("undo_step", tr("Undo"), tr("Takes back the last change to the lesson."), [this] { draft_.undo(); });
    add("redo_step", tr("Redo"), tr("Makes that change again."), [this] { draft_.redo(); });
    add("save_lesson", tr("Save…"), tr("Saves the lesson as one file to hand out."), [this] { emit saveRequested(); });
    return grid;
}

EditorForm* LessonEditor::addPage(QBoxLayout* tabs, const char* name, const QString& label) {
    EditorForm* page = pages_.emplace_back(new EditorForm(draft_, this));
    QToolButton* tab = sharingRow(chipButton(name, label, 26, this));
    tab->setAutoExclusive(true);
    tab->setChecked(pages_.size() == 1);
    tabs->addWidget(tab);
    scroll_->widget()->layout()->addWidget(page);
    page->setVisible(tab->isChecked());
    connect(tab, &QToolButton::toggled, page, &QWidget::setVisible);
    connect(tab, &QToolButton::clicked, this,
            [this, name = std::string(name)] { draft_.setPreview(name == "question_tab", name == "maths_tab"); });
    return page;
}

void LessonEditor::fillWordsPage(EditorForm& page) {
    page.addText("step_title", tr("Title"), {}, 1, partOf(&LessonStep::title));
    page.onlyFor([](const LessonStep& step) { return step.isSlide || !step.text.empty(); });
    QPlainTextEdit* text =
        page.addText("step_text", tr("Text"), tr("Markdown, with lists, tables, $\\mu$ and $$displayed maths$$."), 14,
                     partOf(&LessonStep::text));
    QPushButton* picture = named("add_picture", new QPushButton(tr("Insert a picture…")));
    page.addField({}, picture, [](Lesson& /*lesson*/, LessonStep& /*step*/) {});
    connect(picture, &QPushButton::clicked, this, [this, text] { askForPicture(text); });
    page.onlyFor([](const LessonStep& step) { return !step.isSlide || !step.caption.empty(); });
    page.addText("step_caption", tr("Caption"),
                 tr("Markdown with $maths$. {noise_sd} or {mean(0.5)} is a live figure."), 5,
                 partOf(&LessonStep::caption));
    page.onlyFor(hasLab);
    page.addText("step_try", tr("Something to try"), {}, 2, partOf(&LessonStep::task));
    page.addText("step_after", tr("After the student acts"),
                 tr("Takes the caption's place, and says what the Try was to show."), 3, partOf(&LessonStep::after));
    page.addChecklist("step_controls", tr("Controls"), [this] { return controls(); }, partOf(&LessonStep::controls));
    page.addChecklist(
        "step_reveal", tr("Uncover in turn, when presenting"), [this] { return layers(); },
        partOf(&LessonStep::reveal));
    page.onlyFor({});
    page.addText("step_notes", tr("Speaker's notes"), {}, 3, partOf(&LessonStep::notes));
}

void LessonEditor::fillMathsPage(EditorForm& page) {
    page.addText("step_formula", tr("Formula"),
                 tr("LaTeX. \\term{prediction/mean}{mean(probe)}{\\mu} ties a term to a mark."), 4,
                 partOf(&LessonStep::formula));
    page.addRows(
        "step_why", tr("Derivation"), {tr("A line of LaTeX"), tr("Its reason")},
        [](const Lesson& /*lesson*/, const LessonStep& step) {
            return transformed(step.why, [](const WhyLine& line) { return std::vector{line.maths, line.because}; });
        },
        [](Lesson& /*lesson*/, LessonStep& step, const EditorForm::Rows& rows) {
            step.why = transformed(rows, [](const auto& row) { return WhyLine{row[0], row[1]}; });
        });
}

void LessonEditor::fillQuestionPage(EditorForm& page) {
    using enum Question::Kind;
    QComboBox* kind = named("ask_kind", new QComboBox);
    kind->addItems({tr("None"), tr("Number"), tr("Choice"), tr("Task"), tr("Sketch"), tr("Written")});
    kind->setFixedHeight(26);
    page.addField(tr("Kind"), kind, [kind](Lesson& /*lesson*/, LessonStep& step) {
        kind->setCurrentIndex(static_cast<int>(step.ask.kind));
    });
    connect(kind, &QComboBox::activated, this, [&page](int chosen) {
        page.edit({}, [&](Lesson& lesson, LessonStep& step) {
            step.ask.kind = static_cast<Question::Kind>(chosen);
            step.ask.id = step.ask.id.empty() ? unusedId(lesson) : step.ask.id;
        });
    });
    page.onlyFor([](const LessonStep& step) { return !step.ask && !step.isSlide; });
    page.addText("step_question", tr("Or a prediction, not marked"),
                 tr("Hides the plot and the caption until they are revealed."), 3, partOf(&LessonStep::question));
    page.onlyFor(asksAny({Number, Choice, Task, Sketch, Text}));
    page.addText("ask_prompt", tr("Prompt"), tr("{data_mean} and {data_y[0]} quote the data."), 3,
                 partOf(&Question::prompt));
    page.onlyFor(asksAny({Choice}));
    page.addRows(
        "ask_choices", tr("Choices"), {tr("A choice"), tr("The reply, if it is wrong")},
        [](const Lesson& /*lesson*/, const LessonStep& step) {
            return transformed(step.ask.choices,
                               [](const Question::Option& choice) { return std::vector{choice.text, choice.reply}; });
        },
        [](Lesson& /*lesson*/, LessonStep& step, const EditorForm::Rows& rows) {
            step.ask.choices = transformed(rows, [](const auto& row) { return Question::Option{row[0], row[1]}; });
        });
    page.onlyFor(asksAny({Number, Choice, Task}));
    page.addText("ask_answer", tr("Answer"),
                 tr("A live figure, a choice's number, or for a task a condition such as noise_sd > 1."), 2,
                 partOf(&Question::answer));
    page.onlyFor(asksAny({Number, Sketch}));
    page.addAmount("ask_within", tr("Within (0 for the usual)"), partOf(&Question::within));
    page.onlyFor(asksAny({Task}));
    page.addSwitch("ask_keeps_data", tr("The points may not be edited"), partOf(&Question::keepsData));
    page.onlyFor(asksAny({Number, Choice, Task, Sketch, Text}));
    page.addText("ask_hint", tr("Hint"), {}, 2, partOf(&Question::hint));
    page.addText("ask_explanation", tr("Explanation"), tr("Shows with the answer."), 3, partOf(&Question::explanation));
    page.addAmount("ask_points", tr("Points"), partOf(&Question::points));
    page.addText("ask_id", tr("Its column among the marks"), {}, 1, partOf(&Question::id));
    page.onlyFor([](const LessonStep& step) { return step.ask.hidesFit() && !step.isSlide; });
    page.addChecklist(
        "ask_shows", tr("In sight besides the data"),
        [this] { return concatenated({{"all", tr("Every layer")}}, layers()); }, partOf(&Question::shows));
}

void LessonEditor::fillLessonPage(EditorForm& page) {
    page.addText("lesson_title", tr("The lesson's title"), {}, 1, partOf(&Lesson::title));
    page.addSwitch("lesson_personal", tr("Each student gets their own numbers"), partOf(&Lesson::personal));
    page.addText("lesson_macros", tr("Macros"), R"(\newcommand{\y}{\bm y})", 3, partOf(&Lesson::macros));
    page.addRows(
        "lesson_terms", tr("Glossary"),
        {tr("A term"), tr("Its other names, with commas"), tr("Its symbol"), tr("Its definition"),
         tr("Where to read on")},
        [](const Lesson& lesson, const LessonStep& /*step*/) {
            return transformed(lesson.terms, [](const GlossaryTerm& term) {
                return std::vector{term.name, joined(term.also, ", "), term.symbol, term.definition, term.reference};
            });
        },
        [](Lesson& lesson, LessonStep& /*step*/, const EditorForm::Rows& rows) {
            lesson.terms = transformed(
                rows, [](const auto& row) { return GlossaryTerm{row[0], splitList(row[1]), row[2], row[3], row[4]}; });
        });
}

void LessonEditor::askForPicture(QPlainTextEdit* field) {
    auto* dialog = oneOff<QFileDialog>(this, tr("Insert a Picture"), QString(), tr("Pictures (*.png *.jpg *.jpeg)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this, field](const QString& path) {
        try {
            field->insertPlainText(
                tr("\n\n![What it shows](%1)\n\n").arg(QString::fromStdString(draft_.addImage(path.toStdString()))));
        } catch (const InputError& error) {
            showFault(error.what());
        }
    });
    dialog->open();
}

EditorForm::Checkables LessonEditor::controls() const {
    const LessonStep* step = draft_.step();
    EditorForm::Checkables found;
    for (const ParamSpec& spec : step != nullptr ? findLab(step->scene.lab).parameters(step->scene) : ParamSpecs{}) {
        if (spec.applies && (spec.hasControl || spec.name == findLab(step->scene.lab).timeline.parameter)) {
            found.emplace_back(spec.name,
                               translated(spec.group) + (spec.group.empty() ? "" : ": ") + translated(spec.label));
        }
    }
    return found;
}

EditorForm::Checkables LessonEditor::layers() const {
    EditorForm::Checkables found;
    if (draft_.step() != nullptr && live_.report() && live_.shownScene().lab == draft_.step()->scene.lab) {
        for (const Panel& panel : live_.report()->panels) {
            for (const Mark& mark : panel.marks) {
                const std::string name = panel.slot() + "/" + mark.layer;
                appendOnce(found, {name, QString::fromStdString(name)});
            }
        }
    }
    return found;
}

void LessonEditor::showFault(const QString& why) {
    fault_->setText(why);
    fault_->setVisible(!why.isEmpty());
}

void LessonEditor::follow(bool afresh) {
    const QSignalBlocker quiet(steps_);
    steps_->clear();
    for (const LessonStep& step : draft_.lesson().steps) {
        const std::string words =
            joined({step.title, step.ask ? step.ask.prompt : "", step.caption, step.text}, " ").substr(0, 200);
        const QString name = QString::fromStdString(plainWords(words)).simplified();
        const QString kind = step.isSlide ? tr("A slide") : translated(findLab(step.scene.lab).title);
        steps_->addItem(QString("%1. %2").arg(steps_->count() + 1).arg(!name.isEmpty() ? name : kind));
    }
    steps_->setCurrentRow(draft_.index());
    findChild<QPushButton*>("undo_step")->setEnabled(draft_.canUndo());
    findChild<QPushButton*>("redo_step")->setEnabled(draft_.canRedo());
    showFault(QString::fromStdString(joined(draft_.faults(), "\n")));
    for (EditorForm* page : pages_) {
        page->follow(afresh);
    }
}

}  // namespace credence
