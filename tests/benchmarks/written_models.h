#pragma once

#include "core/engine/editing.h"
#include "core/inference/written/written_fit.h"
#include "measuring.h"

namespace credence {

/// A regression on eight inputs, which has ten parameters.
inline std::string tenParameterModel() {
    std::string mean = "c";
    std::string priors = "c ~ normal(0, 5)\ns ~ half_normal(2)\n";
    for (int input = 0; input < 8; ++input) {
        mean += fmt::format(" + b{0} * x{0}", input);
        priors += fmt::format("b{} ~ normal(0, 2)\n", input);
    }
    return fmt::format("y ~ normal({}, s)\n{}", mean, priors);
}

inline std::vector<ModelColumn> tenParameterColumns(int rows) {
    RandomStream stream(1, "table");
    std::vector<ModelColumn> columns;
    for (const std::string& name : splitList("x0, x1, x2, x3, x4, x5, x6, x7, y")) {
        Numbers values(rows);
        std::ranges::generate(values, [&] { return stream.normal(); });
        columns.push_back({name, values});
    }
    return columns;
}

inline void measureModelKeystroke() {
    const std::vector<ModelColumn> columns = tenParameterColumns(200);
    std::string table = joined(namesOf(columns), ",") + "\n";
    for (std::size_t row = 0; row < columns.front().values.size(); ++row) {
        table += joined(transformed(columns, [&](const ModelColumn& column) { return valueText(column.values[row]); }),
                        ",") +
                 "\n";
    }
    const Scene scene = completed(
        {.lab = "model",
         .parameters = {{"model", tenParameterModel()}},
         .data = std::make_shared<Dataset>(selectData(parseTable(table, "made.csv"), {}, schema::columns).data)});
    Numbers times;
    {
        WindowDriver ui(scene);
        auto* editor = ui.find<QPlainTextEdit>("model/text");
        QTextCursor cursor = editor->textCursor();
        cursor.setPosition(static_cast<int>(editor->toPlainText().indexOf(")\nb0")));
        editor->setTextCursor(cursor);
        for (int run = 1; run <= 21; ++run) {
            const auto old = ui.window.live().report();
            times.push_back(millisecondsOf([&] {
                QTest::keyClick(editor, run % 2 == 1 ? Qt::Key_7 : Qt::Key_Backspace);
                awaitFrame(ui.window, old);
            }));
            ui.settle();
        }
    }
    printRow("Keystroke to a first posterior: 200 rows, 10 parameters", times);
    measureSlider("model, the same", scene, "number_c_sd");
}

inline void measureModelGradient(int rows) {
    ModelRows table{.columns = tenParameterColumns(rows),
                    .positions = std::vector<std::size_t>(rows),
                    .seen = static_cast<std::size_t>(rows)};
    std::iota(table.positions.begin(), table.positions.end(), 0);
    const WrittenModel model(std::make_shared<ModelNotation>(tenParameterModel()), table);
    WrittenPass pass(model);
    Vector gradient;
    Numbers times(21);
    std::ranges::generate(times, [&] {
        return millisecondsOf([&] {
            for (int each = 0; each < 1000; ++each) {
                pass.logDensity(Vector::Constant(10, 1e-4 * each), gradient);
            }
        });
    });
    printRow(fmt::format("1,000 gradients of that model, {} rows", withThousands(rows)), times);
}

inline void measureWrittenModels() {
    measureModelKeystroke();
    measureSlider("model, the growth curve", sceneOf("model"), "number_full_mean");
    Numbers times;
    for (int seed = 1; seed <= 9; ++seed) {
        const Scene scene = sceneOf("model", {{"dataset", "eight_schools"}, {"seed", 1.0 * seed}});
        double ess = 0;
        const double time = millisecondsOf([&] { ess = resultOf(scene, "ess").front(); });
        times.push_back(time * std::max(1.0, 1000 / ess));
    }
    printRow("Eight schools to an `ess` of 1,000", times);
    for (const int rows : {200, 2000, 20'000}) {
        measureModelGradient(rows);
    }
}

}  // namespace credence
