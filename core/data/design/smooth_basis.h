#pragma once

#include "core/base/basics.h"

namespace credence {

/// What poly(), bs() or ns() asks for.
struct BasisRequest {
    enum class Kind { Polynomial, RawPolynomial, BSpline, NaturalSpline };

    Kind kind = Kind::Polynomial;
    int degree = 3;
    std::optional<int> columns;  ///< A spline's df, from which its knots follow unless they are given.
    Numbers knots;
};

/// The columns that R's poly(), bs() and ns() make of one variable. It is fixed by the values that it was made from, so
/// new rows get the same basis.
class SmoothBasis {
public:
    /// `name` is for messages. Throws InputError if the values have too few distinct ones.
    SmoothBasis(const BasisRequest& request, Numbers values, const std::string& name);

    int size() const { return size_; }
    /// Beyond the values, a B-spline goes on as its last polynomial piece, and a natural spline as a line.
    double at(double x, int column) const;

private:
    void fitPolynomials(const Numbers& values);
    void placeKnots(const BasisRequest& request, const Numbers& sorted, const std::string& name);
    void removeCurvatureAtEnds();
    /// A derivative of one B-spline of that degree, taken on the polynomial piece that starts at knot `piece`.
    double bSpline(int index, int degree, int derivative, int piece, double x) const;
    int pieceAt(double x) const;

    BasisRequest::Kind kind_;
    int degree_;
    int size_;
    // The orthonormal polynomials obey  scale[k+1] p[k+1](x) = (x − centre[k]) p[k](x) − scale[k] p[k−1](x).
    Numbers centres_;
    Numbers scales_;
    Numbers knots_;                  // with each boundary degree + 1 times
    std::vector<Numbers> mixtures_;  // for each B-spline but the first, its share in each column of a natural spline
};

}  // namespace credence
