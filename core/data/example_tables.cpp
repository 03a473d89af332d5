#include "core/data/example_tables.h"

#include "core/base/random.h"

namespace credence {
namespace {

/// `row` gets a row's number and gives its cells, which are then rounded to two decimals. The last is the target.
DataSource syntheticTable(const std::string& name, const std::string& label, const std::string& truth,
                          const std::string& columns, int count, Numbers (*row)(double, RandomStream&)) {
    const std::string note = "Synthetic, with " + truth + ".";
    const auto load = [=](const DataSchema& /*schema*/) {
        Dataset data{.inputs = transformed(splitList(columns), [](const std::string& each) { return Column{each}; }),
                     .source = note};
        data.target = data.inputs.back();
        data.inputs.pop_back();
        RandomStream stream(0, name);
        for (int i = 0; i < count; ++i) {
            data.insertRow(data.size(),
                           transformed(row(i, stream), [](double cell) { return std::round(100 * cell) / 100; }));
        }
        return data;
    };
    return {name, label, note, false, &DataSchema::takesOneColumn, load};
}

DataSource fixedTable(const std::string& name, const std::string& label, bool isReal, const Dataset& data) {
    return {name,
            label,
            data.source,
            isReal,
            &DataSchema::takesOneColumn,
            [data](const DataSchema& /*schema*/) { return data; }};
}

double withChance(double probability, RandomStream& stream) {
    return stream.uniform() < probability ? 1 : 0;
}

}  // namespace

std::vector<DataSource> exampleTables() {
    using Stream = RandomStream;
    return {
        syntheticTable("growth", "Growth curve", "full = 2.6, speed = 0.25 and noise = 0.12", "age,length", 24,
                       [](double i, Stream& stream) {
                           const double age = 1 + 0.75 * i;
                           return Numbers{age, 2.6 * (1 - std::exp(-0.25 * age)) + 0.12 * stream.normal()};
                       }),
        syntheticTable("tosses", "Beta and Bernoulli", "p = 0.7", "heads", 20,
                       [](double /*i*/, Stream& stream) { return Numbers{withChance(0.7, stream)}; }),
        syntheticTable("calls", "Gamma and Poisson", "a rate of 3.5 calls an hour", "calls", 12,
                       [](double /*i*/, Stream& stream) { return Numbers{stream.poisson(3.5)}; }),
        syntheticTable("weighings", "Normal and normal", "a mean of 104 and noise = 3", "grams", 8,
                       [](double /*i*/, Stream& stream) { return Numbers{104 + 3 * stream.normal()}; }),
        fixedTable("eight_schools", "Eight schools", true,
                   {.inputs = {{"school", {0, 1, 2, 3, 4, 5, 6, 7}, splitList("A,B,C,D,E,F,G,H")},
                               {"se", {15, 10, 16, 11, 9, 11, 10, 18}}},
                    .target = {"effect", {28, 8, -3, 7, -1, 1, 18, 12}},
                    .source = "D. B. Rubin (1981)"}),
        syntheticTable("stray_points", "Robust regression", "y = 1 + 0.8 x and every seventh point lowered", "x,y", 28,
                       [](double i, Stream& stream) {
                           const double stray = std::fmod(i, 7) == 6 ? -6 : 0;
                           return Numbers{i / 3, 1 + 0.8 * i / 3 + 0.5 * stream.normal() + stray};
                       }),
        fixedTable("ab_test", "A/B test", false,
                   {.inputs = {{"page", {0, 1}, {"A", "B"}}, {"visits", {480, 510}}},
                    .target = {"sales", {31, 47}},
                    .source = "Invented counts"}),
        syntheticTable("measured_inputs", "Measurement error", "a = 0.5 and b = 1", "x,y", 30,
                       [](double /*i*/, Stream& stream) {
                           const double truth = stream.normal();
                           return Numbers{truth + 0.5 * stream.normal(), 0.5 + truth + 0.4 * stream.normal()};
                       }),
        syntheticTable("two_kinds", "Mixture", "35% about 4, the rest about 8, and s = 0.9", "size", 120,
                       [](double /*i*/, Stream& stream) {
                           const double centre = 8 - 4 * withChance(0.35, stream);
                           return Numbers{centre + 0.9 * stream.normal()};
                       }),
        syntheticTable("level_shift", "Change point", "a fall of 3 about time 36", "time,level", 60,
                       [](double i, Stream& stream) {
                           return Numbers{i, 11 - 3 / (1 + std::exp((36 - i) / 2)) + 0.8 * stream.normal()};
                       }),
        syntheticTable("confounded", "Confounding", "b = 0 and c = 0.8", "ice_cream,heat,swimmers", 80,
                       [](double /*i*/, Stream& stream) {
                           const double heat = stream.normal();
                           return Numbers{0.8 * heat + 0.6 * stream.normal(), heat, 0.8 * heat + 0.6 * stream.normal()};
                       })};
}

}  // namespace credence
