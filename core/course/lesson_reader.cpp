#include "core/course/lesson_file.h"
#include "core/course/spans.h"
#include "core/engine/lab.h"
#include "core/scene/scene_toml.h"

namespace credence {
namespace {

/// A table's entries, with a default for each that is missing.
struct Keys {
    std::string text(const char* key) const {
        if (!has(key)) {
            return "";
        }
        const std::string words(trimmed(all.at(key).text()));
        if (words.size() > maxTextBytes) {
            all.at(key).expected("at most 100,000 characters long");
        }
        return words;
    }
    std::vector<std::string> texts(const char* key) const { return transformed(items(key), &Entry::text); }
    std::vector<Entry> items(const char* key) const { return has(key) ? all.at(key).items() : std::vector<Entry>{}; }
    bool flag(const char* key) const { return has(key) && all.at(key).flag(); }
    double amount(const char* key, double usual) const {
        if (has(key) && !Interval{0, largestValue}.contains(all.at(key).number())) {
            all.at(key).expected("0 or a positive number");
        }
        return has(key) ? all.at(key).number() : usual;
    }
    bool has(const std::string& key) const { return all.contains(key); }

    void needFormatTwo(int format, const std::vector<std::string>& keys) const {
        for (const std::string& key : keys) {
            if (format == 1 && has(key)) {
                refuse(all.at(key).node, inQuotes(key) + " needs format = 2, at the top of the file.");
            }
        }
    }

    std::map<std::string, Entry> all;
};

Question readAsk(const Entry& entry, std::size_t stepNumber, int format) {
    const Keys keys{entry.fields({"id", "kind", "prompt", "answer", "within", "points", "hint", "explanation",
                                  "choices", "replies", "shows", "keeps_data", "keeps_order"})};
    const auto kind = std::ranges::find(Question::kindNames, asciiLower(keys.text("kind")));
    if (kind == Question::kindNames.end()) {
        refuse(entry.node, unknownName("kind of question", keys.text("kind"),
                                       {Question::kindNames.begin() + 1, Question::kindNames.end()}));
    }
    Question ask{.kind = static_cast<Question::Kind>(kind - Question::kindNames.begin()),
                 .id = keys.has("id") ? keys.text("id") : fmt::format("step{}", stepNumber),
                 .prompt = keys.text("prompt"),
                 .answer = keys.has("answer") && keys.all.at("answer").node.is_number()
                               ? valueText(keys.all.at("answer").value())
                               : keys.text("answer"),
                 .within = keys.amount("within", 0),
                 .points = keys.amount("points", 1),
                 .hint = keys.text("hint"),
                 .explanation = keys.text("explanation"),
                 .shows = keys.texts("shows"),
                 .keepsData = keys.flag("keeps_data")};
    // Up to format 3, choices were never shuffled, so one of them may say "None of the above".
    ask.keepsOrder =
        keys.has("keeps_order") ? keys.flag("keeps_order") : format <= 3 && ask.kind == Question::Kind::Choice;
    const std::vector<std::string> replies = keys.texts("replies");
    for (const Entry& choice : keys.items("choices")) {
        ask.choices.push_back(
            {valueText(choice.value()), ask.choices.size() < replies.size() ? replies[ask.choices.size()] : ""});
    }
    if (replies.size() > ask.choices.size()) {
        keys.all.at("replies").expected("no more than the choices, and in their order");
    }
    return ask;
}

LessonStep readStep(const Entry& entry, std::size_t number, int format, const LessonChecks& checks) {
    const std::vector<std::string> newKeys{"title", "text",           "after",   "notes", "why",
                                           "ask",   "reveal_bullets", "details", "code"};
    const Keys keys{entry.fields()};
    keys.needFormatTwo(format, concatenated(newKeys, {"across", "down"}));
    LessonStep step{
        .caption = keys.text("caption"),
        .task = keys.text("try"),
        .question = keys.text("question"),
        .formula = keys.text("formula"),
        .controls = keys.texts("controls"),
        .reveal = keys.texts("reveal"),
        .pace = keys.has("pace") ? keys.all.at("pace").number() : 0,
        .isSlide = format > 1 && std::ranges::none_of(splitList("lab,parameters,view,data,across,down,controls,reveal"),
                                                      std::bind_front(&Keys::has, &keys)),
        .title = keys.text("title"),
        .text = keys.text("text"),
        .after = keys.text("after"),
        .notes = keys.text("notes"),
        .details = keys.text("details"),
        .code = keys.text("code"),
        .revealsBullets = keys.flag("reveal_bullets")};
    const std::vector<std::string> ownKeys =
        concatenated(newKeys, {"caption", "try", "question", "formula", "controls", "reveal", "pace"});
    if (step.isSlide) {
        entry.fields(concatenated(ownKeys, {"lab"}));
        step.scene = checks.scene ? checks.scene({.lab = defaultLab().name}) : Scene{};
    } else {
        step.scene = readScene(entry, ownKeys, format, checks.scene);
    }
    for (const Entry& line : keys.items("why")) {
        const Keys parts{line.fields({"maths", "because"})};
        step.why.push_back({parts.text("maths"), parts.text("because")});
    }
    if (keys.has("ask")) {
        step.ask = readAsk(keys.all.at("ask"), number, format);
    }
    if (std::isnan(step.pace) || (step.pace != 0 && step.pace < 1)) {
        keys.all.at("pace").expected("0, a number from 1, or inf");
    }
    if (format == 1) {
        eachText(step, [](const char* /*key*/, std::string& text) { text = withPlainDollars(text); });
    }
    if (checks.step) {
        atItsLine(entry, [&] { checks.step(step); });
    }
    return step;
}

void readTypeset(const Entry& entry, Lesson& lesson, const LessonChecks& checks) {
    const auto fields = entry.fields({"source", "svg"});
    if (fields.size() != 2) {
        entry.expected("a table with source and svg");
    }
    const std::string svg = fields.at("svg").text();
    const std::string source = fields.at("source").text();
    try {
        if (checks.picture) {
            checks.picture(svg);
        }
        lesson.pictures[source] = svg;
    } catch (const InputError& error) {
        refuse(fields.at("svg").node, std::string("in 'svg', ") + error.what());
    }
}

void readImage(const Entry& entry, Lesson& lesson) {
    const auto fields = entry.fields({"name", "data"});
    const std::string data = fields.size() == 2 ? fields.at("data").text() : "";
    // How a PNG and a JPEG begin.
    if (!data.starts_with("iVBORw0KGg") && !data.starts_with("/9j/")) {
        entry.expected("a table with a name, and a PNG or JPEG in Base64 as its data");
    }
    lesson.images[fields.at("name").text()] = data;
}

}  // namespace

bool isLessonText(std::string_view text) {
    const toml::table root = parseCredenceFile(text);
    return root.contains("step") || root.contains("title");
}

Lesson lessonFromText(std::string_view text, const LessonChecks& checks) {
    const toml::table root = parseCredenceFile(text);
    const std::vector<std::string> newKeys{"macros", "personal", "homework", "term", "picture"};
    const Keys keys{Entry{root, "lesson"}.fields(concatenated(newKeys, {"format", "title", "step", "typeset"}))};
    keys.needFormatTwo(formatNumberOf(root), newKeys);
    if (keys.items("step").empty()) {
        refuse(root, "a lesson needs at least one [[step]].");
    }
    for (const auto& [key, most] : {std::pair{"step", maxSteps}, {"typeset", maxTypeset}, {"term", maxTerms}}) {
        if (keys.items(key).size() > most) {
            refuse(root, fmt::format("the limit is {} of [[{}]].", withThousands(most), key));
        }
    }
    Lesson lesson{.title = keys.has("title") ? keys.all.at("title").text() : "",
                  .macros = keys.text("macros"),
                  .personal = keys.flag("personal"),
                  .homework = keys.flag("homework")};
    for (const Entry& step : keys.items("step")) {
        lesson.steps.push_back(readStep(step, lesson.steps.size() + 1, formatNumberOf(root), checks));
    }
    for (const Entry& entry : keys.items("term")) {
        const Keys term{entry.fields({"name", "also", "symbol", "definition", "reference"})};
        lesson.terms.push_back({term.text("name"), term.texts("also"), term.text("symbol"), term.text("definition"),
                                term.text("reference")});
    }
    if (checks.step) {
        for (const Entry& picture : keys.items("typeset")) {
            readTypeset(picture, lesson, checks);
        }
        for (const Entry& image : keys.items("picture")) {
            readImage(image, lesson);
        }
    }
    return lesson;
}

int lessonFormatOf(std::string_view text) {
    return formatNumberOf(parseCredenceFile(text));
}

}  // namespace credence
