#include <rapidcheck.h>

#include "core/engine/editing.h"
#include "core/engine/history.h"
#include "core/scene/scene_file.h"
#include "support/checks.h"

using namespace credence;

namespace {

Scene tableScene(std::size_t rows, std::size_t inputs) {
    Dataset data{.target = {.name = "kind", .labels = {"a", "b \"c\", [d]", "é\\"}}, .source = "t"};
    data.inputs.resize(inputs, {.name = "x"});
    for (std::size_t row = 0; row < rows; ++row) {
        data.rowNames.push_back(std::to_string(row));
        data.target.values.push_back(static_cast<double>(row % 3));
        for (Column& input : data.inputs) {
            input.values.push_back(std::sin(static_cast<double>(row)) * 1e-7);
        }
    }
    return completed({.lab = "evaluate", .data = std::make_shared<Dataset>(data)});
}

}  // namespace

/// Undo and files keep all of a scene, at a cost that follows the change.
class SavedRowsTest : public Test {
    Q_OBJECT

private slots:
    void undoAndRedoPassThroughEveryScene() {
        QVERIFY(rc::check([](const std::vector<std::uint8_t>& moves) {
            std::vector<Scene> past{tableScene(40, 2)};
            History history(past.front());
            for (const std::uint8_t move : moves) {
                const std::size_t row = move % history.scene.data->size();
                const std::array<Edit, 5> edits{SetRow{row, {1.0 * move, 2, 1}}, AddRows{{{3, 4, 2}}},
                                                RemovePoints{{row, row / 2}}, SetPinned{!history.scene.pinned},
                                                UseData{*tableScene(30, 2).data}};
                const Scene next = edited(history.scene, edits.at(history.scene.data->size() < 20 ? 4 : move % 5));
                history.record(next, static_cast<int>(past.size()));
                if (next == past.back()) {
                    continue;
                }
                past.push_back(next);
            }
            for (std::size_t i = past.size() - 1; i > 0; --i) {
                history.undo();
                RC_ASSERT(history.scene == past[i - 1]);
            }
            for (std::size_t i = 1; i < past.size(); ++i) {
                history.redo();
                RC_ASSERT(history.scene == past[i]);
            }
        }));
    }

    void anEditOfACellKeepsOneRow() {
        History history(tableScene(20'000, 20));
        for (int edit = 0; edit < 50; ++edit) {
            history.record(edited(history.scene, SetRow{100UL * edit, Numbers(21, 1.0)}), edit);
        }
        QVERIFY(history.bytes() > 0 && history.bytes() < 50'000);
    }

    void rowsReadAlikeInAnyLayout() {
        const Scene scene = tableScene(30, 2);
        const std::string text = sceneToText(scene);
        for (const std::string& form :
             {text, replaced(text, "\n", "\r\n"), replaced(text, ", \"a\"]", ",'a' ]"),
              replaced(text, "],\n    [", "], ["), replaced(text, "\nrows = [\n", "\nrows = [ # mine\n")}) {
            QVERIFY(completed(sceneFromText(form)) == scene);
        }
    }

    void aFaultyRowNamesItsLine() {
        const std::string top = "format = 1\nlab = 'gp'\n[data]\ncolumns = ['x', 'y']\nrows = [\n    [1, 2],\n";
        for (const char* rest : {"    [1, 2, 3],\n]\n", "    [1, oops],\n]\n", "    [1, 'a'],\n]\n"}) {
            QVERIFY2(errorFrom([&] { sceneFromText(top + rest); }).startsWith("line 7: "), rest);
        }
        QVERIFY(errorFrom([&] { sceneFromText(top + "]\nsauce = 1\n"); }).startsWith("line 8: "));
    }

    void rowsInsideAStringStayText() {
        const Scene scene = sceneFromText(
            "format = 1\nlab = 'gp'\n[data]\ncolumns = ['y']\nsource = \"\"\"\nrows = [\n    [7],\n]\n\"\"\"\nrows = "
            "[\n    [1],\n]\n");
        QVERIFY(scene.data->source == "rows = [\n    [7],\n]\n" && scene.data->y() == Numbers{1});
    }
};

QTEST_APPLESS_MAIN(SavedRowsTest)
#include "saved_rows_test.moc"
