#include "core/live/editor/editor_fields.h"

#include "core/course/step_copy.h"
#include "core/engine/lab.h"
#include "core/live/editor/value_offers.h"

namespace credence {
namespace {

using FieldKind = EditorField::Kind;
using TextRows = std::vector<std::vector<std::string>>;

/// The members of a lesson that a field can stand for.
using FieldMember =
    std::variant<std::monostate, std::string LessonStep::*, std::string Question::*, std::string Lesson::*,
                 double Question::*, bool LessonStep::*, bool Question::*, bool Lesson::*,
                 std::vector<std::string> LessonStep::*, std::vector<std::string> Question::*>;

/// One entry makes the field in both front ends.
struct FieldEntry {
    EditorField look;
    FieldMember member;
    std::function<bool(const LessonStep&)> appliesTo;  ///< Empty for every step.
    ValuePlaces values = ValuePlaces::Nowhere;
    std::vector<MenuChoice> (*choices)(const LessonStep&, const Report*) = nullptr;
    // For a field without a member:
    void (*read)(const Lesson&, const LessonStep&, EditorField&) = nullptr;
    void (*write)(FieldPlace, const Json&) = nullptr;
};

template <typename Part, typename Owner, typename Whole, typename Step>
auto& partAt(Part Owner::* member, Whole& lesson, Step& step) {
    if constexpr (std::is_same_v<Owner, Lesson>) {
        return lesson.*member;
    } else if constexpr (std::is_same_v<Owner, Question>) {
        return step.ask.*member;
    } else {
        return step.*member;
    }
}

bool showsLab(const LessonStep& step) {
    return !step.isSlide;
}

bool asksAnything(const LessonStep& step) {
    return static_cast<bool>(step.ask);
}

auto asksOneOf(std::set<Question::Kind> kinds) {
    return [kinds = std::move(kinds)](const LessonStep& step) { return kinds.contains(step.ask.kind); };
}

std::vector<MenuChoice> controlChoices(const LessonStep& step, const Report* /*report*/) {
    const Lab& lab = findLab(step.scene.lab);
    std::vector<MenuChoice> found;
    for (const ParamSpec& spec : lab.parameters(step.scene)) {
        if (spec.applies && (spec.hasControl || spec.name == lab.timeline.parameter)) {
            found.push_back({spec.name, spec.group + (spec.group.empty() ? "" : ": ") + spec.label});
        }
    }
    return found;
}

std::vector<MenuChoice> layerChoices(const LessonStep& /*step*/, const Report* report) {
    std::vector<MenuChoice> found;
    for (const Panel& panel : report != nullptr ? std::span(report->panels) : std::span<const Panel>()) {
        for (const Mark& mark : panel.marks) {
            const std::string name = panel.slot() + "/" + mark.layer;
            appendOnce(found, {name, name});
        }
    }
    return found;
}

std::vector<MenuChoice> shownChoices(const LessonStep& step, const Report* report) {
    return concatenated({{"all", "Every layer"}}, layerChoices(step, report));
}

/// Blank rows are no part of a value.
TextRows filledRows(const Json& value) {
    const auto rows = transformed(value.get<TextRows>(), [](const std::vector<std::string>& row) {
        return transformed(row, [](const std::string& cell) { return std::string(trimmed(cell)); });
    });
    return filtered(rows, [](const std::vector<std::string>& row) { return !joined(row, "").empty(); });
}

std::vector<FieldEntry> wordsFields() {
    using enum ValuePlaces;
    return {
        {.look = {.id = "step_title", .label = "Title"}, .member = &LessonStep::title},
        {.look = {.id = "step_text",
                  .label = "Text",
                  .hint = "Markdown, with lists, tables, $\\mu$ and $$displayed maths$$. You can paste an image here.",
                  .lines = 10,
                  .takesImages = true},
         .member = &LessonStep::text,
         .appliesTo = [](const LessonStep& step) { return step.isSlide || !step.text.empty(); }},
        {.look = {.id = "step_bullets",
                  .label = "Reveal the bullets one at a time, when presenting",
                  .kind = FieldKind::Switch},
         .member = &LessonStep::revealsBullets,
         .appliesTo = [](const LessonStep& step) { return step.isSlide || !step.text.empty(); }},
        {.look = {.id = "step_caption",
                  .label = "Caption",
                  .hint = "Markdown with $maths$. Type { and a label, such as {noise, for a live value.",
                  .lines = 5,
                  .takesImages = true},
         .member = &LessonStep::caption,
         .appliesTo = [](const LessonStep& step) { return !step.isSlide || !step.caption.empty(); },
         .values = InBraces},
        {.look = {.id = "step_details",
                  .label = "Details, for a reader alone",
                  .hint = "Paragraphs before the caption. They are left out while you present.",
                  .lines = 3},
         .member = &LessonStep::details},
        {.look = {.id = "step_try", .label = "Something to try", .lines = 2},
         .member = &LessonStep::task,
         .appliesTo = showsLab,
         .values = InBraces},
        {.look = {.id = "step_after",
                  .label = "After the student acts",
                  .hint = "Takes the caption's place, and says what the student should have seen.",
                  .lines = 3},
         .member = &LessonStep::after,
         .appliesTo = showsLab,
         .values = InBraces},
        {.look = {.id = "step_controls", .label = "Controls", .kind = FieldKind::Checklist},
         .member = &LessonStep::controls,
         .appliesTo = showsLab,
         .choices = controlChoices},
        {.look = {.id = "step_reveal", .label = "Uncover in turn, when presenting", .kind = FieldKind::Checklist},
         .member = &LessonStep::reveal,
         .appliesTo = showsLab,
         .choices = layerChoices},
        {.look = {.id = "step_notes", .label = "Speaker's notes", .lines = 3},
         .member = &LessonStep::notes,
         .values = InBraces},
    };
}

std::vector<FieldEntry> mathsFields() {
    return {
        {.look = {.id = "step_formula",
                  .label = "Formula",
                  .hint = R"(LaTeX. \term{prediction/mean}{mean(probe)}{\mu} ties a term to a layer of the plot.)",
                  .lines = 4},
         .member = &LessonStep::formula,
         .values = ValuePlaces::InMaths},
        {.look = {.id = "step_why",
                  .label = "Derivation",
                  .kind = FieldKind::Rows,
                  .columns = {"A line of LaTeX", "Its reason"}},
         .read =
             [](const Lesson& /*lesson*/, const LessonStep& step, EditorField& field) {
                 field.rows =
                     transformed(step.why, [](const WhyLine& line) { return std::vector{line.maths, line.because}; });
             },
         .write =
             [](FieldPlace place, const Json& value) {
                 place.step.why =
                     transformed(filledRows(value), [](const auto& row) { return WhyLine{row.at(0), row.at(1)}; });
             }},
        {.look = {.id = "step_code",
                  .label = "Code",
                  .hint = "Python, which is shown with a copy button and never run.",
                  .lines = 6},
         .member = &LessonStep::code},
    };
}

FieldEntry questionKindField() {
    return {.look = {.id = "ask_kind",
                     .label = "Kind",
                     .kind = FieldKind::Menu,
                     .choices = {{"none", "None"},
                                 {"number", "Number"},
                                 {"choice", "Choice"},
                                 {"task", "Task"},
                                 {"sketch", "Sketch"},
                                 {"text", "Written"}}},
            .read = [](const Lesson& /*lesson*/, const LessonStep& step,
                       EditorField& field) { field.text = step.ask.kindName(); },
            .write =
                [](FieldPlace place, const Json& value) {
                    const std::size_t kind =
                        std::ranges::find(Question::kindNames, value.get<std::string>()) - Question::kindNames.begin();
                    refuseIf(kind == Question::kindNames.size(), "There is no such kind of question.");
                    Question& ask = place.step.ask;
                    ask.kind = static_cast<Question::Kind>(kind);
                    ask.id = ask.id.empty() ? unusedQuestionId(place.lesson) : ask.id;
                }};
}

std::vector<FieldEntry> questionFields() {
    using enum Question::Kind;
    using enum ValuePlaces;
    return {
        questionKindField(),
        {.look = {.id = "step_question",
                  .label = "Or a prediction, not marked",
                  .hint = "Hides the plot and the caption until they are revealed.",
                  .lines = 3},
         .member = &LessonStep::question,
         .appliesTo = [](const LessonStep& step) { return !step.ask && !step.isSlide; },
         .values = InBraces},
        {.look = {.id = "ask_prompt",
                  .label = "Prompt",
                  .hint = "{data_mean} and {data_y[0]} quote the data.",
                  .lines = 3,
                  .takesImages = true},
         .member = &Question::prompt,
         .appliesTo = asksAnything,
         .values = InBraces},
        {.look = {.id = "ask_choices",
                  .label = "Choices",
                  .kind = FieldKind::Rows,
                  .columns = {"A choice", "The reply, if it is wrong"}},
         .appliesTo = asksOneOf({Choice}),
         .read =
             [](const Lesson& /*lesson*/, const LessonStep& step, EditorField& field) {
                 field.rows = transformed(step.ask.choices, [](const Question::Option& choice) {
                     return std::vector{choice.text, choice.reply};
                 });
             },
         .write =
             [](FieldPlace place, const Json& value) {
                 place.step.ask.choices = transformed(
                     filledRows(value), [](const auto& row) { return Question::Option{row.at(0), row.at(1)}; });
             }},
        {.look = {.id = "ask_keeps_order",
                  .label = "Show the choices in this order, and not shuffled",
                  .kind = FieldKind::Switch},
         .member = &Question::keepsOrder,
         .appliesTo = asksOneOf({Choice})},
        {.look = {.id = "ask_answer",
                  .label = "Answer",
                  .hint = "A live value, a choice's number, or for a task a condition such as noise_sd > 1.",
                  .lines = 2},
         .member = &Question::answer,
         .appliesTo = asksOneOf({Number, Choice, Task}),
         .values = Everywhere},
        {.look = {.id = "ask_within", .label = "Within (0 for the usual)", .kind = FieldKind::Number},
         .member = &Question::within,
         .appliesTo = asksOneOf({Number, Sketch})},
        {.look = {.id = "ask_keeps_data", .label = "The points may not be edited", .kind = FieldKind::Switch},
         .member = &Question::keepsData,
         .appliesTo = asksOneOf({Task})},
        {.look = {.id = "ask_hint", .label = "Hint", .lines = 2},
         .member = &Question::hint,
         .appliesTo = asksAnything,
         .values = InBraces},
        {.look = {.id = "ask_explanation", .label = "Explanation", .hint = "Shows with the answer.", .lines = 3},
         .member = &Question::explanation,
         .appliesTo = asksAnything,
         .values = InBraces},
        {.look = {.id = "ask_points", .label = "Points", .kind = FieldKind::Number},
         .member = &Question::points,
         .appliesTo = asksAnything},
        {.look = {.id = "ask_id", .label = "Its column among the marks"},
         .member = &Question::id,
         .appliesTo = asksAnything},
        {.look = {.id = "ask_shows", .label = "In sight besides the data", .kind = FieldKind::Checklist},
         .member = &Question::shows,
         .appliesTo = [](const LessonStep& step) { return step.ask.hidesFit() && !step.isSlide; },
         .choices = shownChoices},
    };
}

std::vector<FieldEntry> lessonFields() {
    return {
        {.look = {.id = "lesson_title", .label = "The lesson's title"}, .member = &Lesson::title},
        {.look = {.id = "lesson_personal", .label = "Each student gets their own numbers", .kind = FieldKind::Switch},
         .member = &Lesson::personal},
        {.look = {.id = "lesson_macros", .label = "Macros", .hint = R"(\newcommand{\y}{\bm y})", .lines = 3},
         .member = &Lesson::macros},
        {.look = {.id = "lesson_terms",
                  .label = "Glossary",
                  .kind = FieldKind::Rows,
                  .columns = {"A term", "Its other names, with commas", "Its symbol", "Its definition",
                              "Where to read on"}},
         .read =
             [](const Lesson& lesson, const LessonStep& /*step*/, EditorField& field) {
                 field.rows = transformed(lesson.terms, [](const GlossaryTerm& term) {
                     return std::vector{term.name, joined(term.also, ", "), term.symbol, term.definition,
                                        term.reference};
                 });
             },
         .write =
             [](FieldPlace place, const Json& value) {
                 place.lesson.terms = transformed(filledRows(value), [](const auto& row) {
                     return GlossaryTerm{row.at(0), splitList(row.at(1)), row.at(2), row.at(3), row.at(4)};
                 });
             }},
    };
}

/// In the order of EditorTab.
const std::array<std::vector<FieldEntry>, 4>& fieldsByTab() {
    static const std::array all{wordsFields(), mathsFields(), questionFields(), lessonFields()};
    return all;
}

const FieldEntry& fieldEntryOf(const std::string& id) {
    for (const std::vector<FieldEntry>& tab : fieldsByTab()) {
        if (const auto found = std::ranges::find_if(tab, [&](const FieldEntry& entry) { return entry.look.id == id; });
            found != tab.end()) {
            return *found;
        }
    }
    throw InputError("The editor has no field " + inQuotes(id) + ".", ErrorCode::UnknownName);
}

}  // namespace

std::vector<EditorField> editorFieldsOf(const Lesson& lesson, const LessonStep& step, EditorTab tab,
                                        const Report* report) {
    std::vector<EditorField> fields;
    for (const FieldEntry& entry : fieldsByTab().at(static_cast<std::size_t>(tab))) {
        if (entry.appliesTo && !entry.appliesTo(step)) {
            continue;
        }
        EditorField& field = fields.emplace_back(entry.look);
        const Overloaded show{[&](const std::string& text) { field.text = text; },
                              [&](double number) { field.text = valueText(number); },
                              [&](bool isOn) { field.isOn = isOn; },
                              [&](const std::vector<std::string>& names) { field.ticked = names; }};
        std::visit(Overloaded{[&](std::monostate) { entry.read(lesson, step, field); },
                              [&](auto member) { show(partAt(member, lesson, step)); }},
                   entry.member);
        if (entry.choices != nullptr) {
            field.choices = entry.choices(step, report);
        }
    }
    return fields;
}

void setEditorField(FieldPlace place, const std::string& id, const Json& value) {
    const FieldEntry& entry = fieldEntryOf(id);
    const Overloaded take{[&](std::string& text) { text = trimmed(value.get<std::string>()); },
                          [&](double& number) {
                              const double typed = parseTypedNumber(value.get<std::string>()).value_or(-1);
                              refuseIf(!Interval{0, largestValue}.contains(typed),
                                       entry.look.label + " must be 0 or a positive number.", ErrorCode::InvalidValue);
                              number = typed;
                          },
                          [&](bool& isOn) { isOn = value.get<bool>(); },
                          [&](std::vector<std::string>& names) { names = value.get<std::vector<std::string>>(); }};
    std::visit(Overloaded{[&](std::monostate) { entry.write(place, value); },
                          [&](auto member) { take(partAt(member, place.lesson, place.step)); }},
               entry.member);
}

bool isTypedField(const std::string& id) {
    const FieldKind kind = fieldEntryOf(id).look.kind;
    return kind == FieldKind::Text || kind == FieldKind::Number || kind == FieldKind::Rows;
}

std::vector<ValueOffer> valueOffersIn(const LessonStep& step, const std::string& id, const std::string& before) {
    const ValuePlaces places = fieldEntryOf(id).values;
    const bool takesChoiceNumber = places == ValuePlaces::Everywhere && step.ask.kind == Question::Kind::Choice;
    return step.isSlide || takesChoiceNumber ? std::vector<ValueOffer>{} : valueOffersFor(step.scene, places, before);
}

}  // namespace credence
