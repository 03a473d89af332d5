#include "core/data/tables/missing_codes.h"

#include "core/base/option_names.h"

namespace credence {
namespace {

/// −999, 9999, −99.99 and the like.
bool isAllNines(double value) {
    if (std::abs(value) < 9) {
        return false;
    }
    static const std::set<double> codes{9,      9.9,     9.99,    99,    99.9,   99.99,   99.999, 999,
                                        999.9,  999.99,  999.999, 9999,  9999.9, 9999.99, 99999,  99999.9,
                                        999999, 9999999, 32767,   32768, 1e20,   1e30};
    return codes.contains(std::abs(value)) && (value < 0 || value > 90);
}

/// It stands apart from the other values, or alone below zero.
bool mayBeCode(double value, Interval others) {
    return !others.padded(1).contains(value) || (value < -90 && others.low >= 0);
}

/// Prices end in nines too, and a sweep can reach 32768 or 1e20, so not every such number that stands apart is a code.
bool isSurelyCode(double value, Interval others) {
    constexpr double spansAway = 5;
    const bool isFar = !others.padded(spansAway).contains(value);
    if (value < 0) {
        return (value <= -99 && isFar) || (value <= -999 && others.low >= 0);
    }
    return isFar && (value == 9999 || value == 99999 || value == 999999 || value == 9999999);
}

void makeMissing(TableColumn& column, double code) {
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        if (column.values[row] == code) {
            column.values[row] = NAN;
            ++column.missing;
        }
        if (column.doubt && std::isnan(column.values[row])) {
            column.doubt->underComma[row] = NAN;
        }
    }
}

}  // namespace

void settleMissingCode(TableColumn& column) {
    std::set<double> codes;
    Interval others{HUGE_VAL, -HUGE_VAL};
    for (const double value : column.values) {
        if (isAllNines(value)) {
            codes.insert(value);
        } else if (!std::isnan(value)) {
            others = others.united({value, value});
        }
    }
    bool warned = false;
    for (const double code : others.span() > 0 ? codes : std::set<double>{}) {
        if (isSurelyCode(code, others)) {
            makeMissing(column, code);
            column.warnings.push_back(
                worded("{} in column {} was read as missing. If it is a measurement, add [--missing=NA].", code,
                       inQuotes(column.name)));
        } else if (mayBeCode(code, others) && !std::exchange(warned, true)) {
            column.warnings.push_back(
                worded("{0} in column {1} was read as a number. If it marks a missing value, add [--missing={0}].",
                       code, inQuotes(column.name)));
        }
    }
}

}  // namespace credence
