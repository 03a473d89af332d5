#include "core/base/calendar.h"

#include <rapidcheck.h>

#include "core/data/tables/cell_value.h"
#include "core/engine/animation.h"
#include "core/engine/editing.h"
#include "core/page/panel_layout.h"
#include "core/scene/scene_file.h"
#include "support/checks.h"

using namespace credence;

namespace {

constexpr double day = 1 / 365.2425;

double dateOf(const std::string& text) {
    return typedNumberOrDate(text).value();
}

/// Every five hours for ten days around the end of a leap year, with a daily cycle.
std::string dailyCycle() {
    std::string text = "when,y\n";
    for (int hour = 0; hour < 240; hour += 5) {
        const int date = 27 + hour / 24;
        text += fmt::format("{}-{:02} {:02}:00,{}\n", date > 31 ? "2021-01" : "2020-12", date > 31 ? date - 31 : date,
                            hour % 24, std::sin(2 * std::numbers::pi * hour / 24));
    }
    return text;
}

/// 29 February 2020, noon on 31 December 2020, and 2 July 2021, each as its year plus a share of that year.
const std::string formerScene = fmt::format(R"(format = 2
lab = "gp"
parameters = {{ probe = {1}, kernel = "linear", offset = {0}, noise_sd = 0.5 }}
view.zoom.prediction = {{ x = [{0}, {1}], y = [1, 2] }}
[data]
columns = ["day", "level"]
dates = ["day"]
x_range = [{0}, {2}]
rows = [[{0}, 1], [{1}, 3], [{2}, 2]]
[pinned]
lab = "gp"
data = {{ columns = ["day", "level"], dates = ["day"], rows = [[{1}, 3]] }}
)",
                                            2020 + 59.0 / 366, 2020 + 365.5 / 366, 2021 + 182.0 / 365);

}  // namespace

class CalendarTest : public Test {
    Q_OBJECT

private slots:
    void everyDayIsEquallyLongAndComesBackAsItWasWritten() {
        QCOMPARE(dateOf("2000-01-01"), 2000.0);
        QVERIFY(near(dateOf("2400-01-01"), 2400, 1e-15));
        QVERIFY(rc::check([] {
            const int days = *rc::gen::resize(100, rc::gen::inRange(-700'000, 2'900'000));
            const std::string text = formatDate(2000 + days * day, 0);
            RC_ASSERT(text.size() == 10U && std::abs(dateOf(text) - (2000 + days * day)) < 1e-6 * day);
        }));
    }

    void aDailyCycleContinuesIntoAnotherYear() {
        const Scene scene = sceneWithTable(
            "gp", dailyCycle(),
            {{"kernel", "periodic"}, {"period", "1d"}, {"length_scale", 1.0}, {"signal_sd", 1.0}, {"noise_sd", 0.01}});
        QVERIFY(near(resultOf(scene, "mean", Numbers{dateOf("2021-07-02 06:00"), dateOf("2020-07-02 18:00")}), {1, -1},
                     0.01));
    }

    void aDurationIsReadAndShownInItsUnit() {
        for (const char* text : {"45 s", "1.5 min", "6 h", "1 d", "10 d", "2 w", "1 y"}) {
            QCOMPARE(formatDuration(parseDuration(text).value()), text);
        }
        QVERIFY(near(parseDuration("168h").value(), 7 * day, 1e-15));
        QVERIFY(!parseDuration("d") && !parseDuration("3 m") && !parseDuration("3"));
    }

    void lengthsTakeDurationsOnlyAlongDates() {
        QVERIFY(
            near(sceneWithTable("gp", dailyCycle(), {{"length_scale", "12h"}}).number("length_scale"), day / 2, 1e-15));
        QCOMPARE(sceneWithTable("gp", dailyCycle(), {{"length_scale", "0.5"}}).number("length_scale"), 0.5);
        QVERIFY(errorFrom([] { sceneOf("gp", {{"length_scale", "1d"}}); }).contains("input of dates"));
        QVERIFY(near(Sweep::parse("length_scale=1h:2d:5", sceneWithTable("gp", dailyCycle())).to, 2 * day, 1e-15));
    }

    void aStandardisedLabConvertsADurationToItsOwnUnits() {
        const Scene scene = sceneWithTable(
            "linear", dailyCycle(),
            {{"basis", "fourier"}, {"size", 3.0}, {"period", "1d"}, {"noise_sd", 0.01}, {"prior_sd", 10.0}});
        QVERIFY(near(resultOf(scene, "mean", Numbers{dateOf("2021-02-02 06:00")}), {1}, 0.01));
    }

    void ticksStandOnNewYearAndOnFamiliarDurations() {
        const std::vector<Tick> years = chooseTicks({.range = {2018.5, 2022.5}, .dates = true}, 4);
        QCOMPARE(years.size(), 4U);
        for (const Tick& tick : years) {
            QCOMPARE(formatDate(tick.value, 0), tick.label + "-01-01");
        }
        const Axis lengths{.range = {day / 30, 10 * day}, .logarithmic = true, .yearsPerUnit = 1};
        QCOMPARE(joined(transformed(chooseTicks(lengths, 5), &Tick::label), ", "), "1 h, 6 h, 1 d, 1 w");
    }

    void aSceneOfAnEarlierFormatKeepsItsDates() {
        const Scene scene = sceneFromText(formerScene, completed);
        const Numbers dates{dateOf("2020-02-29"), dateOf("2020-12-31 12:00"), dateOf("2021-07-02")};
        QCOMPARE(scene.data->x(), dates);
        QCOMPARE(scene.data->y(), (Numbers{1, 3, 2}));
        QVERIFY(scene.number("offset") == dates[0] && scene.number("probe") == dates[1]);
        QVERIFY(scene.data->frame.x == (Interval{dates[0], dates[2]}));
        QVERIFY(scene.view.zooms.at("prediction") == (Zoom{Interval{dates[0], dates[1]}, Interval{1, 2}}));
        QCOMPARE(scene.pinned->data->x(), Numbers{dates[1]});
        QVERIFY(sceneToText(scene).starts_with("format = 4\n"));
        QVERIFY(sceneFromText(sceneToText(scene), completed) == scene);
    }
};

QTEST_APPLESS_MAIN(CalendarTest)
#include "calendar_test.moc"
