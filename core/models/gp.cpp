#include "core/models/gp.h"

#include "core/base/parallel.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

/// A small fit is not worth waking a thread for, and a large one wants wide blocks.
Index placesPerBlock(Index support) {
    if (support <= 40) {
        return 480;
    }
    return support <= 500 ? 48 : 204;
}

Cholesky noisyFactor(const GpPrior& prior, const Inputs& x, const Vector& errors) {
    Matrix covariance = prior.kernel(x);
    const double scale = x.rows() == 0 ? 1 : covariance.diagonal().mean();
    covariance.diagonal().array() += square(prior.noiseSd);
    covariance.diagonal().head(errors.size()) += errors.cwiseAbs2();
    return {std::move(covariance), scale};
}

}  // namespace

Matrix GpBelief::draws(const Inputs& at, const DrawSource& source) const {
    return marginalsAndDraws(at, 1, source).second;
}

std::pair<Marginals, Matrix> GpBelief::marginalsAndDraws(const Inputs& at, Index stride,
                                                         const DrawSource& source) const {
    Marginals all = marginals(at);
    Matrix draws = drawsAbout(all.mean, at, stride, source,
                              [&](const std::vector<Index>& places) { return covariance(at(places, everything)); });
    return {std::move(all), std::move(draws)};
}

Matrix GpBelief::drawsAbout(const Vector& mean, const Inputs& at, Index stride, const DrawSource& source,
                            const std::function<Matrix(const std::vector<Index>&)>& covarianceOf) const {
    Matrix draws((at.rows() + stride - 1) / stride, source.count);
    if (draws.size() == 0) {
        return draws;
    }
    // In this order the first normals set a draw's shape at large, and the later ones its detail.
    const std::vector<Index> order = coarseToFine(draws.rows());
    const std::vector<Index> places = transformed(order, [&](Index place) { return place * stride; });
    const double scale = prior().kernel.diagonal(at).mean();
    // A fixed jitter, far too small to see, keeps the factor continuous in the parameters.
    const Cholesky root(covarianceOf(places), scale, 1e-11 * scale);
    draws(order, everything) = root.timesLower(source.normals(draws.rows())).colwise() + Vector(mean(places));
    return draws;
}

SupportedGp::SupportedGp(GpPrior prior, Inputs support, Conditioning given)
    : prior_(std::move(prior)), support_(std::move(support)), given_(std::move(given)) {}

SupportedGp::Projection SupportedGp::project(const Kernel& kernel, const Inputs& at) const {
    Projection result{Vector(at.rows()), Matrix(support_.rows(), at.rows())};
    parallelBlocks(at.rows(), placesPerBlock(support_.rows()), [&](Index start, Index length) {
        const Projection part = given_.project(kernel(support_, at.middleRows(start, length)));
        result.mean.segment(start, length) = part.mean;
        result.explained.middleCols(start, length) = part.explained;
    });
    return result;
}

Marginals SupportedGp::marginalsOf(const Kernel& kernel, const Inputs& at, const Projection& projection) const {
    const Vector change =
        unresolved(projection.explained).colwise().squaredNorm() - projection.explained.colwise().squaredNorm();
    return {.mean = projection.mean,
            .variance = (kernel.diagonal(at) + change).cwiseMax(0),
            .noiseVariance = Vector::Constant(at.rows(), square(prior_.noiseSd))};
}

Matrix SupportedGp::covarianceOf(const Inputs& at, const Matrix& explained) const {
    return prior_.kernel(at) - gram(explained) + gram(unresolved(explained));
}

Marginals SupportedGp::summandMarginals(std::size_t summand, const Inputs& at) const {
    const Kernel kernel = prior_.kernel.summands().at(summand);
    return marginalsOf(kernel, at, project(kernel, at));
}

Vector SupportedGp::mean(const Inputs& at) const {
    Vector result(at.rows());
    parallelBlocks(at.rows(), placesPerBlock(support_.rows()), [&](Index start, Index length) {
        result.segment(start, length) = prior_.kernel(at.middleRows(start, length), support_) * given_.weights;
    });
    return result + prior_.meanAt(at);
}

Marginals SupportedGp::marginals(const Inputs& at) const {
    // Block by block, so that memory does not grow with the places times the points.
    Marginals all{Vector(at.rows()), Vector(at.rows()), Vector::Constant(at.rows(), square(prior_.noiseSd))};
    parallelBlocks(at.rows(), placesPerBlock(support_.rows()), [&](Index start, Index length) {
        const Inputs places = at.middleRows(start, length);
        Marginals part = marginalsOf(prior_.kernel, places, given_.project(prior_.kernel(support_, places)));
        refine(places, part.variance);
        all.mean.segment(start, length) = part.mean + prior_.meanAt(places);
        all.variance.segment(start, length) = part.variance;
    });
    return all;
}

Matrix SupportedGp::covariance(const Inputs& at) const {
    return covarianceOf(at, project(prior_.kernel, at).explained);
}

std::pair<Marginals, Matrix> SupportedGp::marginalsAndDraws(const Inputs& at, Index stride,
                                                            const DrawSource& source) const {
    Projection projection = project(prior_.kernel, at);
    projection.mean += prior_.meanAt(at);
    Matrix draws = drawsAbout(projection.mean, at, stride, source, [&](const std::vector<Index>& places) {
        return covarianceOf(at(places, everything), projection.explained(everything, places));
    });
    Marginals marginals = marginalsOf(prior_.kernel, at, projection);
    refine(at, marginals.variance);
    return {std::move(marginals), std::move(draws)};
}

ExactGp::ExactGp(const GpPrior& prior, const Inputs& x, const Vector& y, const Vector& errors)
    : SupportedGp(prior, x, Conditioning(noisyFactor(prior, x, errors), y - prior.meanAt(x))), errors_(errors) {}

Vector ExactGp::noiseVariances() const {
    Vector variances = Vector::Constant(support_.rows(), square(prior_.noiseSd) + jitter());
    variances.head(errors_.size()) += errors_.cwiseAbs2();
    return variances;
}

std::unique_ptr<ExactGp> ExactGp::withOneMore(const GpPrior& prior, const Inputs& x, const Vector& y) const {
    const Index n = support_.rows();
    const bool sameCovariance = prior.noiseSd == prior_.noiseSd && prior.kernel.values() == prior_.kernel.values() &&
                                prior.kernel.expression().text() == prior_.kernel.expression().text() &&
                                !prior.kernel.expression().typed && !prior_.kernel.expression().typed;
    if (!sameCovariance || errors_.size() > 0 || x.rows() != n + 1 || x.cols() != support_.cols() ||
        x.topRows(n) != support_) {
        return nullptr;
    }
    Vector column = prior.kernel(x, x.bottomRows(1));
    column[n] += square(prior.noiseSd);
    Cholesky factor = given_.factor;
    return factor.extend(column, column[n]) ? std::unique_ptr<ExactGp>(new ExactGp(prior, x, y, std::move(factor)))
                                            : nullptr;
}

ExactGp::ExactGp(const GpPrior& prior, const Inputs& x, const Vector& y, Cholesky factor)
    : SupportedGp(prior, x, Conditioning(std::move(factor), y - prior.meanAt(x))) {}

void ExactGp::refine(const Inputs& at, Vector& variances) const {
    const Vector priors = prior_.kernel.diagonal(at);
    std::vector<Index> faint;
    for (Index place = 0; place < at.rows() && support_.rows() > 0; ++place) {
        if (variances[place] < 1e-10 * priors[place]) {
            faint.push_back(place);
        }
    }
    if (faint.empty()) {
        return;
    }
    // f(x) − yᵢ has the same posterior variance as f(x), and for the nearest point i hardly any prior variance to
    // cancel. Its covariance with the targets is k* − C eᵢ.
    const Vector noise = noiseVariances();
    const Vector own = prior_.kernel.diagonal(support_);
    Matrix cross = prior_.kernel(support_, at(faint, everything));
    std::vector<Index> nearest(faint.size());
    Vector gaps(cross.cols());
    for (Index i = 0; i < cross.cols(); ++i) {
        const auto k = cross.col(i).array();
        gaps[i] = ((own.array() - k) + (priors[faint[i]] - k)).minCoeff(&nearest[i]);
    }
    cross -= prior_.kernel(support_, support_(nearest, everything));
    for (Index i = 0; i < cross.cols(); ++i) {
        cross(nearest[i], i) -= noise[nearest[i]];
    }
    const Vector explained = given_.factor.solveLower(std::move(cross)).colwise().squaredNorm();
    variances(faint) = (gaps + noise(nearest) - explained).cwiseMax(0);
}

std::optional<std::string> ExactGp::roundingNotice() const {
    return varianceRoundingNotice(std::numeric_limits<double>::epsilon() * prior_.kernel.diagonal(support_).sum(),
                                  square(prior_.noiseSd));
}

Vector ExactGp::evidenceGradientWithScales() const {
    const Matrix sensitivity = given_.evidenceSensitivity();
    Vector gradient(prior_.kernel.valueCount() + 1 + support_.cols());
    gradient << gradientFrom(sensitivity), prior_.kernel.scaleGradient(support_, sensitivity);
    return gradient;
}

Vector ExactGp::gradientFrom(const Matrix& sensitivity) const {
    Vector gradient(prior_.kernel.valueCount() + 1);
    gradient << prior_.kernel.gradient(support_, sensitivity) +
                    prior_.kernel.typedMeanGradient(support_, given_.weights),
        2 * prior_.noiseSd * sensitivity.trace();
    return gradient;
}

}  // namespace credence
