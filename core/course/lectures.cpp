#include "core/course/lectures.h"

#include "core/course/step_copy.h"

namespace credence {

Lesson LecturePlan::assembled(const std::function<Lesson(const CourseEntry&)>& source) const {
    Lesson lecture{.title = title};
    for (const Part& part : parts) {
        const Lesson lesson = source(*findLesson(part.lesson));
        const auto placeOf = [&](const std::string& step) -> std::size_t {
            return std::ranges::find(lesson.steps, step, &LessonStep::title) - lesson.steps.begin();
        };
        if (lecture.steps.empty()) {
            lecture.steps.push_back({.scene = lesson.steps.front().scene,
                                     .isSlide = true,
                                     .title = title,
                                     .text = opening,
                                     .notes = notes});
        }
        copySteps(lesson, transformed(part.steps, placeOf), lecture, lecture.steps.size());
    }
    return lecture;
}

const std::vector<LecturePlan>& lecturePlans() {
    static const std::vector<LecturePlan> plans{
        {.name = "lecture-foundations",
         .title = "From Bayes' rule to Gaussian processes",
         .opening = "How can a model say how uncertain its prediction is?\n\n"
                    "1. **Bayes' rule** combines a prior with the data.\n"
                    "2. **Bayesian linear regression** applies that rule to the weights of a curve.\n"
                    "3. **Variational inference** approximates a posterior that we cannot compute.\n"
                    "4. **Gaussian processes** put the prior directly on functions.\n\n"
                    "You need calculus, matrices and basic probability.",
         .notes = "Allow about 15 minutes for Bayes' rule, 30 for regression, 25 for variational inference and 20 for "
                  "Gaussian processes. If time is short, leave out the derivations.",
         .parts = {{"bayes-rule", {"The prior", "The likelihood", "Combining the two curves", "The posterior"}},
                   {"overfitting", {"Least squares"}},
                   {"priors-regularise",
                    {"Least squares gives very large weights", "Functions sampled from the prior",
                     "The MAP is ridge regression"}},
                   {"predictive-distribution",
                    {"The posterior over the weights", "Uncertainty about the function",
                     "Uncertainty about a new target", "Sketch the band for three points",
                     "Where it fails: beyond the basis functions"}},
                   {"kl-divergence", {"Entropy and cross-entropy"}},
                   {"elbo",
                    {"A Gaussian approximation", "The ELBO plus the KL is constant", "An optimiser raises the ELBO"}},
                   {"mean-field", {"Independent weights", "Predict the width", "The ellipse is too small"}},
                   {"functions-as-gaussians",
                    {"Two values of a function", "The kernel", "From two values to a function",
                     "Conditioning on noisy data"}},
                   {"kernel-parameters", {"The length-scale", "The log evidence"}}}},
        {.name = "lecture-deep-learning",
         .title = "Bayesian deep learning",
         .opening = "Can a neural network tell us when it does not know?\n\n"
                    "1. **Bayes by Backprop** learns a Gaussian for each weight.\n"
                    "2. **Monte Carlo dropout** takes its samples from random masks.\n"
                    "3. **Deep ensembles** train several networks from different starts.\n"
                    "4. We compare these methods with **Hamiltonian Monte Carlo** (HMC), a slow method that samples "
                    "the true posterior.\n"
                    "5. We test whether a classifier notices an unfamiliar input.\n\n"
                    "You need the lecture *From Bayes' rule to Gaussian processes*.",
         .notes = "Allow about 35 minutes up to the end of Bayes by Backprop, 12 for dropout, 20 for ensembles, 8 for "
                  "the comparison and 15 for classifiers. If time is short, leave out the derivations.",
         .parts = {{"neural-networks", {"A network is a sum of hidden units", "Gradient descent and backpropagation"}},
                   {"weight-uncertainty",
                    {"Ordinary training finds a MAP estimate", "A Gaussian for each weight",
                     "The loss of Bayes by Backprop", "The reparameterisation trick",
                     "The algorithm of Bayes by Backprop", "Sketch the true posterior", "Where it fails"}},
                   {"mc-dropout",
                    {"Each mask gives a different curve", "Predict the distribution of one weight",
                     "Dropout as variational inference", "The drop rate sets the width of the band"}},
                   {"deep-ensembles",
                    {"Predict where the members disagree", "The mean and variance of an ensemble",
                     "Learning the noise with a proper score", "Adversarial steps", "The algorithm of a deep ensemble",
                     "An ensemble on real data"}},
                   {"method-arena", {"Predict the band in the gap", "The standard deviation of f"}},
                   {"two-uncertainties", {"Three classes: the simplex", "Splitting the entropy"}},
                   {"out-of-distribution",
                    {"Predict one network's answer", "Predict where an ensemble disagrees",
                     "Where an ensemble fails"}}}},
    };
    return plans;
}

}  // namespace credence
