#include "core/data/design/smooth_basis.h"

namespace credence {
namespace {

using BasisKind = BasisRequest::Kind;

double dotProduct(const Numbers& a, const Numbers& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double sortedQuantile(const Numbers& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - std::floor(place));
}

/// As R does, moves the knots that tied values have put on a boundary an eighth of the way to the next knot.
void moveOffBoundary(Numbers& knots, double boundary) {
    const Numbers others = filtered(knots, [&](double knot) { return knot != boundary; });
    if (!others.empty()) {
        const double next = std::ranges::min(others, {}, [&](double knot) { return std::abs(knot - boundary); });
        std::ranges::replace(knots, boundary, boundary + (next - boundary) / 8);
    }
}

}  // namespace

SmoothBasis::SmoothBasis(const BasisRequest& request, Numbers values, const std::string& name)
    : kind_(request.kind), degree_(request.degree), size_(degree_) {
    std::ranges::sort(values);
    const std::size_t needed = kind_ == BasisKind::Polynomial ? degree_ + 1 : 2;
    refuseIf(distinctValues(values, needed).size() < needed,
             fmt::format("In the model, {} needs at least {} distinct values.", inQuotes(name), needed));
    if (kind_ == BasisKind::Polynomial) {
        fitPolynomials(values);
    } else if (kind_ != BasisKind::RawPolynomial) {
        placeKnots(request, values, name);
    }
    if (kind_ == BasisKind::NaturalSpline) {
        removeCurvatureAtEnds();
    }
}

// By Stieltjes' procedure.
void SmoothBasis::fitPolynomials(const Numbers& values) {
    scales_ = {std::sqrt(values.size())};
    Numbers previous(values.size());
    Numbers current(values.size(), 1 / scales_.front());
    for (int k = 0; k < degree_; ++k) {
        double centre = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            centre += values[i] * current[i] * current[i];
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            previous[i] = (values[i] - centre) * current[i] - scales_.back() * previous[i];
        }
        centres_.push_back(centre);
        scales_.push_back(std::sqrt(dotProduct(previous, previous)));
        previous = std::exchange(current, transformed(previous, [&](double value) { return value / scales_.back(); }));
    }
}

void SmoothBasis::placeKnots(const BasisRequest& request, const Numbers& sorted, const std::string& name) {
    const int fewest = kind_ == BasisKind::NaturalSpline ? 1 : degree_;
    Numbers inner = request.knots;
    if (inner.empty()) {
        const int count = request.columns.value_or(fewest) - fewest;
        refuseIf(count < 0, fmt::format("In the model, the df of {} must be at least {}.", inQuotes(name), fewest));
        for (int i = 1; i <= count; ++i) {
            inner.push_back(sortedQuantile(sorted, i / (count + 1.0)));
        }
        moveOffBoundary(inner, sorted.front());
        moveOffBoundary(inner, sorted.back());
    }
    std::ranges::sort(inner);
    refuseIf(
        !inner.empty() && (inner.front() <= sorted.front() || inner.back() >= sorted.back()),
        fmt::format("In the model, the knots of {} must lie between the smallest and the largest value, {} and {}.",
                    inQuotes(name), formatNumber(sorted.front(), 6), formatNumber(sorted.back(), 6)));
    size_ = fewest + static_cast<int>(inner.size());
    knots_ = concatenated(Numbers(degree_ + 1, sorted.front()), inner, Numbers(degree_ + 1, sorted.back()));
}

// The natural splines are the mixtures whose second derivative is 0 at both boundaries. Any basis of them would give
// the same fit. R's is the last columns of Q, where Householder reflections factor those two conditions as Q R.
void SmoothBasis::removeCurvatureAtEnds() {
    const int count = size_ + 2;
    std::array<Numbers, 2> conditions;
    for (int i = 0; i < count; ++i) {
        conditions[0].push_back(bSpline(i + 1, degree_, 2, pieceAt(knots_.front()), knots_.front()));
        conditions[1].push_back(bSpline(i + 1, degree_, 2, pieceAt(knots_.back()), knots_.back()));
        mixtures_.emplace_back(count)[i] = 1;
    }
    for (std::size_t k = 0; k < conditions.size(); ++k) {
        Numbers normal = conditions.at(k);
        std::fill_n(normal.begin(), k, 0);
        normal[k] += std::sqrt(dotProduct(normal, normal)) * (normal[k] < 0 ? -1 : 1);
        const auto reflect = [&](Numbers& vector) {
            const double amount = 2 * dotProduct(normal, vector) / dotProduct(normal, normal);
            std::ranges::transform(vector, normal, vector.begin(), [&](double a, double b) { return a - amount * b; });
        };
        reflect(conditions[1]);
        std::ranges::for_each(mixtures_, reflect);
    }
}

int SmoothBasis::pieceAt(double x) const {
    const auto after = std::upper_bound(knots_.begin() + degree_ + 1, knots_.end() - degree_ - 1, x);
    return static_cast<int>(after - knots_.begin()) - 1;
}

// By the recursion of Cox and de Boor.
double SmoothBasis::bSpline(int index, int degree, int derivative, int piece, double x) const {
    if (index > piece || index + degree < piece) {
        return 0;
    }
    if (degree == 0) {
        return 1;
    }
    const auto lower = [&](int i) {
        const double width = knots_[i + degree] - knots_[i];
        return width > 0 ? bSpline(i, degree - 1, std::max(0, derivative - 1), piece, x) / width : 0;
    };
    if (derivative > 0) {
        return degree * (lower(index) - lower(index + 1));
    }
    return (x - knots_[index]) * lower(index) + (knots_[index + degree + 1] - x) * lower(index + 1);
}

double SmoothBasis::at(double x, int column) const {
    if (kind_ == BasisKind::RawPolynomial) {
        return std::pow(x, column + 1);
    }
    if (kind_ == BasisKind::Polynomial) {
        double previous = 0;
        double current = 1 / scales_.front();
        for (int k = 0; k <= column; ++k) {
            previous = std::exchange(current, ((x - centres_[k]) * current - scales_[k] * previous) / scales_[k + 1]);
        }
        return current;
    }
    const int piece = pieceAt(x);
    if (kind_ == BasisKind::BSpline) {
        return bSpline(column + 1, degree_, 0, piece, x);
    }
    const double inside = std::clamp(x, knots_.front(), knots_.back());
    double total = 0;
    for (int i = std::max(1, piece - degree_); i <= piece; ++i) {
        const double beyond = x == inside ? 0 : (x - inside) * bSpline(i, degree_, 1, piece, inside);
        total += mixtures_[i - 1][column + 2] * (bSpline(i, degree_, 0, piece, inside) + beyond);
    }
    return total;
}

}  // namespace credence
