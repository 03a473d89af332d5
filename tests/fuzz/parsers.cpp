#include "core/course/lesson_file.h"
#include "core/course/markup.h"
#include "core/data/design/design.h"
#include "core/data/formula.h"
#include "core/data/tables/table.h"
#include "core/data/toy_schools.h"
#include "core/models/kernels/kernel_expression.h"
#include "ui/system/formula_picture.h"

// A libFuzzer target for the parsers that Credence has of its own. The first byte picks one.

using namespace credence;

namespace {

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
        default:
            outlinesOnly(text);
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        if (size > 0) {
            parse(data[0] % 7, {data + 1, data + size});
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
