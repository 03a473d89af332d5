#include "core/models/kernels/typed_parts.h"

#include <Eigen/Eigenvalues>

#include "core/math/statistics.h"

namespace credence {
namespace {

/// x1 and x2 for every pair.
struct PairColumns {
    explicit PairColumns(const Pairs& pairs)
        : x1(pairs.products(pairs.left().col(0), Vector::Ones(pairs.right().rows()))),
          x2(pairs.products(Vector::Ones(pairs.left().rows()), pairs.right().col(0))) {}

    std::vector<ColumnSpan> both() const { return {asColumn(x1), asColumn(x2)}; }

    Array x1;
    Array x2;
};

void checkCovariance(const Matrix& covariance, double tolerance) {
    const double scale = std::max(covariance.diagonal().cwiseAbs().mean(), 1e-3 * covariance.cwiseAbs().maxCoeff());
    if ((covariance - covariance.transpose()).cwiseAbs().maxCoeff() > 1e-9 * scale) {
        throw NumericalError(
            "The kernel formula is not symmetric: it must give the same value when x1 and x2 are exchanged.");
    }
    const double least = Eigen::SelfAdjointEigenSolver<Matrix>(covariance, Eigen::EigenvaluesOnly).eigenvalues()[0];
    if (least < -tolerance * scale) {
        throw NumericalError(fmt::format(
            "The kernel formula is not positive semi-definite: its matrix on {} has the negative eigenvalue {}.",
            counted(covariance.rows(), "input"), formatNumber(least)));
    }
}

}  // namespace

TypedParts::TypedParts(const std::optional<std::string>& kernelFormula, const std::optional<std::string>& meanFormula) {
    // A mistyped input would otherwise become a slider, and the function would be constant.
    if (kernelFormula) {
        kernel = forSetting("kernel_formula", [&] {
            const TypedFunction function("The kernel formula", *kernelFormula, {"x1", "x2"}, parameters);
            refuseIf(!function.usesAnInput(),
                     "The kernel formula uses neither x1 nor x2. Write the distance as abs(x1 - x2).",
                     ErrorCode::Syntax);
            return function;
        });
    }
    if (meanFormula) {
        mean = forSetting("mean_function", [&] {
            const std::size_t earlier = parameters.size();
            const TypedFunction function("The mean function", *meanFormula, {"x"}, parameters);
            refuseIf(!function.usesAnInput() && parameters.size() > earlier + 1,
                     "The mean function does not use x. A product needs its sign, as in a + b * x.", ErrorCode::Syntax);
            return function;
        });
    }
}

Array TypedParts::formulaAt(const Pairs& pairs, Shape values) const {
    const PairColumns columns(pairs);
    return kernel.value()(columns.both(), values).reshaped(columns.x1.rows(), columns.x1.cols());
}

Array TypedParts::kernelAt(const Pairs& pairs, Shape values) const {
    // As in decay(), tiny values are made 0, so that products of them never fall into denormals.
    constexpr double negligible = 1e-43;
    Array result = formulaAt(pairs, values);
    result = (result.abs() < negligible).select(0.0, result);
    const auto isDefined = [&](const Inputs& x) -> Vector {
        return (formulaAt(Pairs::alongDiagonal(x), values) >= 0).cast<double>();
    };
    const Vector left = isDefined(pairs.left());
    const Vector right = isDefined(pairs.right());
    if ((left.array() == 0).any() || (right.array() == 0).any()) {
        result *= pairs.products(left, right);
    }
    return result;
}

Vector TypedParts::kernelGradient(const Pairs& pairs, Shape values, const Array& sensitivity) const {
    return kernel.value().gradient(PairColumns(pairs).both(), values, asColumn(sensitivity));
}

void TypedParts::checkKernel(const Inputs& x, Shape values, double tolerance) const {
    constexpr std::size_t sampledRows = 30;
    constexpr int placesAround = 30;
    if (!kernel || x.rows() == 0) {
        return;
    }
    const Interval extent{x.col(0).minCoeff(), x.col(0).maxCoeff()};
    const Numbers sample = toNumbers(x(sampleRows(x.rows(), sampledRows), 0));
    const Inputs within = toVector(concatenated(sample, {extent.low, extent.high}));
    checkCovariance(formulaAt(Pairs::all(within, within), values), tolerance);
    const Inputs around = toVector(evenGrid(extent.widenedIfFlat().padded(0.05), placesAround));
    checkCovariance(kernelAt(Pairs::all(around, around), values), tolerance);
}

}  // namespace credence
