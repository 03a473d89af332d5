#pragma once

#include "core/base/interval.h"
#include "core/base/random.h"
#include "core/math/column_expression.h"

namespace credence {

/// The values that an argument of a distribution may have.
enum class Domain { Real, Positive, Probability, Count };

inline bool isWithin(Domain domain, double value) {
    switch (domain) {
        case Domain::Positive:
            return value > 0 && value < HUGE_VAL;
        case Domain::Probability:
            return value >= 0 && value <= 1;
        case Domain::Count:
            return value >= 0 && value < HUGE_VAL && value == std::floor(value);
        case Domain::Real:
            break;
    }
    return std::isfinite(value);
}

/// The end of "it must be".
const char* wordsFor(Domain domain);

/// A distribution as a user types it, such as normal(mean, sd).
struct TypedDistribution {
    std::string name;
    std::string nameInR;
    std::vector<std::string> arguments;  ///< Their names decide their domains.
    std::string logDensity;              ///< Normalised, as an expression in x and the arguments.
    Interval (*support)(const Numbers& arguments);
    double (*draw)(const Numbers& arguments, RandomStream& stream);
    /// The probability of a positive value. Null if there are no others.
    double (*shareAboveZero)(const Numbers& arguments);
    // Patterns for fmt, which get the arguments in order:
    std::string stan;                          ///< The name, and after a space its arguments.
    std::string pymc;                          ///< Likewise.
    double (*mean)(const Numbers& arguments);  ///< Or the median, where there may be no mean.
    bool isDiscrete = false;

    Domain domainOf(std::size_t argument) const;
    /// `logDensity`, whose variables are x and then the arguments.
    const Expression& density() const;
    /// Whether it takes every number. Its last two arguments are then its centre and its scale.
    bool isLocationScale() const { return shareAboveZero != nullptr && arguments.front() != "low"; }
    /// Whether its density at that value is above 0 and finite.
    bool canGive(const Numbers& given, double value) const;
};

const std::vector<TypedDistribution>& typedDistributions();

/// By its name in any letter case and with or without underscores, or by R's. Null if there is none.
const TypedDistribution* findTypedDistribution(std::string_view name);

/// A distribution's pattern, such as `kind.stan`, as its name and its list of arguments.
std::pair<std::string, std::string> spelledWith(const std::string& pattern, std::span<const std::string> arguments);

}  // namespace credence
