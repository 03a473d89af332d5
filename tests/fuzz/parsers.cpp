#include "core/base/formula.h"
#include "core/base/label_text.h"
#include "core/course/hand_in.h"
#include "core/course/homework.h"
#include "core/course/lesson_file.h"
#include "core/course/markup.h"
#include "core/course/roster.h"
#include "core/course/spans.h"
#include "core/course/typed_answer.h"
#include "core/course/work.h"
#include "core/data/design/design.h"
#include "core/data/design/row_filter.h"
#include "core/data/pictures/array_archive.h"
#include "core/data/toy_schools.h"
#include "core/inference/written/written_modes.h"
#include "core/math/typed_function.h"
#include "core/models/distributions/typed_prior.h"
#include "core/models/kernels/kernel_expression.h"
#include "core/models/typed_target.h"
#include "ui/system/formula_picture.h"

// A libFuzzer target for the parsers that Credence has of its own. The first byte picks one.

using namespace credence;

namespace {

/// The pictures' array and the labels', with a bar and a space between them.
void readArrays(std::string_view text) {
    const std::size_t middle = std::min(text.size(), text.find("| "));
    readArrayArchive(
        "fuzz",
        transformed(splitList("train_images,train_labels,test_images,test_labels"), [&](const std::string& name) {
            const std::string_view part =
                name.ends_with("images") ? text.substr(0, middle) : text.substr(std::min(text.size(), middle + 2));
            return ArchivedFile::holding(name + ".npy", part);
        }));
}

void parse(int which, const std::string& text) {
    switch (which) {
        case 0: {
            const Table table = parseTable(text, "fuzz");
            selectData(table, {}, plainestSchema(table));
            break;
        }
        case 1:
            sceneFromText(sceneToText(sceneFromText(text)));
            break;
        case 2:
            lessonFromText(text, {.step = [](const LessonStep& step) { expressionsOf(step); }});
            break;
        case 3:
            KernelExpression::parse(KernelExpression::parse(text).text());
            break;
        case 4:
            compileFormula(text)(0.5);
            break;
        case 5:
            Design{std::make_shared<Dataset>(toySchools()), text}.variable(0);
            break;
        case 6:
            readArrays(text);
            break;
        case 7:
            labelInPlainLetters(labelFrom(text));
            break;
        case 8:
            plainWords(withReadings(text, [](const Reading& reading) { return reading.format(1); }));
            typesetSource(text);
            break;
        case 10:
            rowFilterOf(text, toySchools());
            break;
        case 11:
            TypedPrior(text).logDensity(1);
            break;
        case 12:
            validStarts(
                WrittenModel(std::make_shared<ModelNotation>(text),
                             {.columns = {{"x", {1, 2}}, {"g", {0, 1}, {"A", "B"}}}, .positions = {0, 1}, .seen = 2}),
                1);
            break;
        case 9:
            LessonProgress::fromText(text);
            break;
        case 14:
            filledRoster(text, "fuzz", {.students = {{.name = "a b", .studentId = "1"}}});
            break;
        case 15:
            WrittenScores().merge(text);
            break;
        case 16:
            TypedAnswer::read(text);
            break;
        case 17:
            typedTarget(text);
            break;
        case 18:
            for (const std::string& file : handInFilesIn(text)) {
                ReceivedWork::read({.title = "Sheet"}, file);
            }
            break;
        case 19: {
            std::vector<std::string> parameters;
            TypedFunction("The function", text, {"x"}, parameters).python({"x"});
            break;
        }
        default:
            outlinesOnly(text);
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        if (size > 0) {
            parse(data[0] % 20, {data + 1, data + size});
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
