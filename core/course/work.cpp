#include "core/course/work.h"

#include "core/course/homework.h"

namespace credence {
namespace {

std::string storedText(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string keyPart(std::string_view text) {
    return fmt::format("{:08x}", fingerprint(text));
}

std::string prefixOf(const std::string& title, bool isHomework) {
    return (isHomework ? "sheet-" : "answers-") + keyPart(title);
}

std::string recordKey(const std::string& prefix, const std::string& student) {
    return prefix + "-" + keyPart(nameKey(student));
}

/// The scene's values by name, and a fingerprint of its first rows.
Json settingOf(const LessonStep& step) {
    constexpr std::size_t comparedRows = 100;
    Json setting{{"lab", step.isSlide ? "" : step.scene.lab}};
    if (step.isSlide) {
        return setting;
    }
    for (const auto& [name, value] : step.scene.parameters) {
        setting[name] = fingerprint(valueText(value));
    }
    std::string cells;
    for (std::size_t row = 0; step.scene.data && row < std::min(comparedRows, step.scene.data->size()); ++row) {
        for (const double cell : step.scene.data->row(row)) {
            cells += fmt::format("{:.6g} ", cell);
        }
    }
    setting["first rows"] = fingerprint(cells);
    return setting;
}

/// A later version of the program may have more parameters, so only those of both count.
bool haveSameSetting(const Json& a, const Json& b) {
    const Json& other = b.at("setting");
    for (const auto& item : a.at("setting").items()) {
        if (other.contains(item.key()) && other.at(item.key()) != item.value()) {
            return false;
        }
    }
    return true;
}

/// Whether they differ by no more than a few letters in one place, and in no digit.
bool differByTypo(std::string_view a, std::string_view b) {
    constexpr std::size_t mostLetters = 3;
    const auto start = std::ranges::mismatch(a, b).in1 - a.begin();
    a.remove_prefix(start);
    b.remove_prefix(start);
    const auto end = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
    a.remove_suffix(end);
    b.remove_suffix(end);
    const auto isSmall = [](std::string_view part) {
        return part.size() <= mostLetters && part.find_first_of("0123456789") == std::string_view::npos;
    };
    return isSmall(a) && isSmall(b);
}

bool askTheSame(const Json& a, const Json& b) {
    return haveSameSetting(a, b) && differByTypo(a.at("prompt").get<std::string>(), b.at("prompt").get<std::string>());
}

bool haveSameId(const Json& a, const Json& b) {
    return a.at("id") == b.at("id");
}

/// For the place of a present question, that of the earlier one that it continues.
using QuestionPairs = std::map<std::size_t, std::size_t>;

/// A lesson keeps its questions' ids when its words are revised. Two sheets of homework may share a title and ids.
enum class Ids { MayRecur, AreStable };

QuestionPairs pairQuestions(const Json& present, const Json& earlier, Ids ids) {
    QuestionPairs pairs;
    std::set<std::size_t> taken;
    const auto pairWhere = [&](bool (*match)(const Json&, const Json&)) {
        for (std::size_t i = 0; i < present.size(); ++i) {
            for (std::size_t j = 0; j < earlier.size() && !pairs.contains(i); ++j) {
                if (!taken.contains(j) && present[i].at("kind") == earlier[j].at("kind") &&
                    match(present[i], earlier[j])) {
                    pairs[i] = j;
                    taken.insert(j);
                }
            }
        }
    };
    pairWhere([](const Json& a, const Json& b) { return haveSameId(a, b) && askTheSame(a, b); });
    pairWhere(askTheSame);
    // Ids such as q1 recur from sheet to sheet, so an id alone counts only where most of the sheet is the same.
    if (ids == Ids::AreStable || 2 * pairs.size() > std::min(present.size(), earlier.size())) {
        pairWhere(haveSameId);
    }
    return pairs;
}

/// The number that the ticked choice has now; null if it is gone. With stable ids, a choice keeps its number too.
Json movedTick(const Json& tick, const Json& earlierChoices, const Json& choices, Ids ids) {
    const auto found = std::find(choices.begin(), choices.end(), earlierChoices.at(tick.get<std::size_t>() - 1));
    if (found != choices.end()) {
        return found - choices.begin() + 1;
    }
    return ids == Ids::AreStable && choices.size() == earlierChoices.size() ? tick : Json();
}

void takeAnswers(Work& work, const Json& edition) {
    work.answers = edition.at("answers").get_ref<const Json::object_t&>();
    work.finished = edition.at("finished").get<std::set<std::string>>();
    work.revised = edition.at("revised").get<std::set<std::string>>();
}

void carryOver(Work& work, const Json& questions, const Json& earlierEdition, Ids ids) {
    Work earlier;
    takeAnswers(earlier, earlierEdition);
    for (const auto& [place, earlierPlace] : pairQuestions(questions, earlierEdition.at("questions"), ids)) {
        const Json& now = questions[place];
        const Json& before = earlierEdition.at("questions")[earlierPlace];
        const std::string id = now.at("id");
        const std::string earlierId = before.at("id");
        if (!earlier.answers.contains(earlierId)) {
            continue;
        }
        const Json& given = earlier.answers.at(earlierId);
        const Json answer =
            now.at("kind") == "choice" ? movedTick(given, before.at("choices"), now.at("choices"), ids) : given;
        if (!answer.is_null()) {
            work.answers[id] = answer;
        }
        if (answer.is_null() || now.at("prompt") != before.at("prompt") || !haveSameSetting(now, before) ||
            earlier.revised.contains(earlierId)) {
            work.revised.insert(id);
        } else if (earlier.finished.contains(earlierId)) {
            work.finished.insert(id);
        }
    }
}

/// The latest of those that share the most questions; null if there is none.
const Json* nearestEdition(const Json& editions, const Json& questions, Ids ids) {
    const Json* nearest = nullptr;
    std::size_t most = 0;
    for (const Json& edition : editions) {
        if (const std::size_t shared = pairQuestions(questions, edition.at("questions"), ids).size(); shared >= most) {
            nearest = &edition;
            most = shared;
        }
    }
    return nearest;
}

/// Moves the answers to those questions that `to` has not answered.
void fillGaps(Work& to, Json& answers) {
    for (const auto& [id, answer] : Json::object_t(answers.get_ref<const Json::object_t&>())) {
        if (!to.answers.contains(id)) {
            to.answers[id] = answer;
            answers.erase(id);
        }
    }
}

}  // namespace

std::uint32_t Work::revision() const {
    return fingerprint(storedText(Json::array({student, studentId, answers})));
}

LessonProgress LessonProgress::fromText(const std::string& text) {
    const Json json = Json::parse(text, nullptr, false);
    try {
        // A bare number is the place alone.
        return json.is_number_integer() ? LessonProgress{.place = json}
                                        : LessonProgress{json.at("place"), json.at("seen")};
    } catch (const Json::exception&) {
        return {};
    }
}

std::string LessonProgress::toText() const {
    return storedText({{"place", place}, {"seen", seen}});
}

WorkStore::WorkStore(Storage& storage, const Lesson& lesson)
    : storage_(storage), prefix_(prefixOf(lesson.title, lesson.homework)), hasStableIds_(!lesson.homework) {
    std::string outline = lesson.title;
    for (const std::size_t place : lesson.questions()) {
        const Question& ask = lesson.steps[place].ask;
        outline += ask.id + ask.kindName();
        questions_.push_back({{"id", ask.id},
                              {"kind", ask.kindName()},
                              {"prompt", ask.prompt},
                              {"choices", transformed(ask.choices, &Question::Option::text)},
                              {"setting", settingOf(lesson.steps[place])}});
    }
    singleStudentKey_ = "homework-" + keyPart(outline);
    edition_ = keyPart(storedText(questions_));
}

std::string WorkStore::keyOf(const std::string& student) const {
    return recordKey(prefix_, student);
}

std::string WorkStore::readersKey(const std::string& title) {
    return recordKey(prefixOf(title, false), "");
}

std::string WorkStore::progressKey() const {
    return prefix_ + "-progress-" + edition_;
}

Json WorkStore::recordOf(const std::string& student) const {
    Json record = Json::parse(storage_.stored(keyOf(student)), nullptr, false);
    const bool sound = record.is_object() && record.contains("editions") && record.at("editions").is_object();
    return sound ? record : Json::object();
}

void WorkStore::write(const std::string& student, const Json& record) {
    storage_.store(keyOf(student), storedText(record));
}

bool WorkStore::knows(const std::string& student) const {
    return !recordOf(student).empty();
}

Work WorkStore::load(const std::string& student) const {
    const Json record = recordOf(student);
    Work work{.student = student};
    try {
        work.studentId = record.value("student_id", "");
        work.firstName = record.value("first_name", "");
        const Json editions = record.value("editions", Json::object());
        const Ids ids = hasStableIds_ ? Ids::AreStable : Ids::MayRecur;
        if (editions.contains(edition_)) {
            takeAnswers(work, editions.at(edition_));
        } else if (const Json* earlier = nearestEdition(editions, questions_, ids)) {
            carryOver(work, questions_, *earlier, ids);
        }
    } catch (const Json::exception&) {
        return work;  // with whatever could be read of a damaged record
    }
    return work;
}

void WorkStore::save(const Work& work) {
    Json editions = recordOf(work.student).value("editions", Json::object());
    editions.erase(edition_);  // so that the latest comes last
    editions[edition_] = {
        {"questions", questions_}, {"answers", work.answers}, {"finished", work.finished}, {"revised", work.revised}};
    write(work.student, {{"student_id", work.studentId}, {"first_name", work.firstName}, {"editions", editions}});
}

void WorkStore::forget(const std::string& student) {
    Json record = recordOf(student);
    if (record.empty()) {
        return;
    }
    // Other sheets of this title keep their answers, but this sheet must not begin again from a copy of them.
    record["editions"].erase(edition_);
    if (record["editions"].empty()) {
        storage_.store(keyOf(student), "");
        return;
    }
    save({.student = student, .firstName = load(student).firstName});
}

void WorkStore::correctName(const std::string& from, const std::string& to) {
    const Work work = load(from);
    save(work);
    Json record = recordOf(from);
    record["first_name"] = nameKey(work.seedName()) == nameKey(to) ? "" : work.seedName();
    write(to, record);
    storage_.store(keyOf(from), "");
}

void WorkStore::claimUnnamed(const std::string& student) {
    if (!knows("")) {
        return;
    }
    Work unnamed = load("");
    Work work = load(student);
    fillGaps(work, unnamed.answers);
    const std::string id = std::exchange(unnamed.studentId, "");
    if (work.studentId.empty()) {
        work.studentId = id;
    }
    save(work);
    save(unnamed);
}

std::optional<std::string> WorkStore::migrateSingleStudent() {
    // The old entry stays, for a student who still opens the old page.
    const std::string text = storage_.stored(singleStudentKey_);
    const std::string doneKey = singleStudentKey_ + "-migrated";
    if (text.empty() || storage_.stored(doneKey) == keyPart(text)) {
        return std::nullopt;
    }
    try {
        Json old = Json::parse(text);
        Work work = load(old.at("student"));
        fillGaps(work, old.at("answers"));
        save(work);
        storage_.store(progressKey(), LessonProgress::fromText(text).toText());
        storage_.store(doneKey, keyPart(text));
        return work.student;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

}  // namespace credence
