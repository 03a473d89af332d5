#include "core/inference/approximation.h"

namespace credence {

Findings laplaceFindings(double logEvidence, bool foundMode) {
    if (foundMode) {
        return {.logEvidence = logEvidence};
    }
    return {
        .logEvidence = logEvidence,
        .alarm = "No mode was found",
        .notices = {"The search for the mode did not converge, so Laplace's approximation may be far off. Narrow the "
                    "prior, turn standardize on, or use inference hmc."}};
}

Findings variationalFindings(double elbo, bool converged, bool isDone) {
    if (converged || !isDone) {
        return {.alarm = converged ? "" : "Fitting…", .elbo = elbo};
    }
    return {.alarm = "The ELBO still rises",
            .notices = {"Variational inference stopped before the ELBO had converged."},
            .elbo = elbo};
}

std::string waitingAlarm(const std::string& activity, const std::string& standIn) {
    return standIn.empty() ? activity : activity + ": this is " + standIn;
}

}  // namespace credence
