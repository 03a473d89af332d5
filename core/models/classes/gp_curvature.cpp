#include "core/models/classes/gp_curvature.h"

#include "core/base/parallel.h"
#include "core/math/cholesky.h"
#include "core/models/classes/latent_classifier.h"

namespace credence {
namespace {

/// For one process, whose W is diagonal.
class DiagonalCurvature final : public GpCurvature {
public:
    DiagonalCurvature(const Matrix& covariance, const Vector& curvature)
        : root_(curvature.cwiseSqrt()),
          factor_(Matrix(root_.asDiagonal() * covariance * root_.asDiagonal()) +
                      Matrix::Identity(root_.size(), root_.size()),
                  1) {}

    double logDeterminant() const override { return factor_.logDeterminant(); }
    Matrix explained(const Matrix& cross) const override {
        return factor_.solveLower(root_.asDiagonal() * cross).colwise().squaredNorm().transpose();
    }
    Matrix summedPrecision() const override { return root_.asDiagonal() * factor_.inverse() * root_.asDiagonal(); }

private:
    Vector root_;      // √W
    Cholesky factor_;  // of I + √W K √W
};

/// Over the classes' logits W is diag p less a term of rank n. So with E_c = (K + diag(p_c)⁻¹)⁻¹ and M Mᵀ = Σ E_c,
/// block (c, d) of R is δ E_c − (M⁻¹ E_c)ᵀ M⁻¹ E_d.
class CoupledCurvature final : public GpCurvature {
public:
    CoupledCurvature(const Matrix& covariance, const Matrix& chances) : apart_(chances.cols()) {
        Vector logDeterminants(chances.cols());
        parallelFor(chances.cols(), [&](Index k) {
            const DiagonalCurvature alone(covariance, chances.col(k));
            apart_[k] = alone.summedPrecision();
            logDeterminants[k] = alone.logDeterminant();
        });
        Matrix sum = Matrix::Zero(covariance.rows(), covariance.cols());
        for (const Matrix& part : apart_) {
            sum += part;
        }
        const double scale = sum.size() > 0 ? sum.diagonal().minCoeff() : 1;
        coupling_ = std::make_unique<Cholesky>(std::move(sum), scale);
        logDeterminant_ = logDeterminants.sum() + coupling_->logDeterminant();
    }

    double logDeterminant() const override { return logDeterminant_; }

    Matrix explained(const Matrix& cross) const override {
        const Index classes = std::ssize(apart_);
        Matrix alone(cross.cols(), classes);
        std::vector<Matrix> coupled(classes);
        parallelFor(classes, [&](Index k) {
            Matrix weights = product(apart_[k], cross);
            alone.col(k) = weights.cwiseProduct(cross).colwise().sum();
            coupled[k] = coupling_->solveLower(std::move(weights));
        });
        const Matrix returned = innerProductsByColumn(coupled);
        const Matrix contrasts = classContrasts(classes);
        Matrix result(cross.cols(), contrasts.cols() * contrasts.cols());
        for (Index place = 0; place < result.rows(); ++place) {
            Matrix ofLogits = -returned.row(place).reshaped(classes, classes);
            ofLogits.diagonal() += alone.row(place);
            result.row(place) = transposeProduct(contrasts, product(ofLogits, contrasts)).reshaped();
        }
        return result;
    }

    Matrix summedPrecision() const override {
        Matrix sum = Matrix::Zero(apart_.front().rows(), apart_.front().cols());
        for (const Matrix& part : apart_) {
            sum += part - gram(coupling_->solveLower(part));
        }
        return sum;
    }

private:
    std::vector<Matrix> apart_;           // E_c
    std::unique_ptr<Cholesky> coupling_;  // M
    double logDeterminant_;
};

}  // namespace

std::unique_ptr<const GpCurvature> gpCurvature(const Matrix& covariance, const SoftmaxFit& fit) {
    if (fit.chances().cols() == 2) {
        return std::make_unique<DiagonalCurvature>(covariance, fit.curvature(0, 0));
    }
    return std::make_unique<CoupledCurvature>(covariance, fit.chances());
}

}  // namespace credence
