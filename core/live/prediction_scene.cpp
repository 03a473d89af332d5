#include "core/live/prediction_scene.h"

#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"

namespace credence {

std::size_t unseenRows(const Scene& scene) {
    return scene.hasRows() && scene.has(param::seen) ? scene.data->size() - scene[param::seen] : 0;
}

Scene predictionScene(const Scene& scene, std::vector<std::string>& notices) {
    if (unseenRows(scene) == 0) {
        return scene;
    }
    notices.push_back(fmt::format("The predictions use all {}, though the timeline shows the fit to the first {}.",
                                  counted(scene.data->size(), "row"), scene[param::seen]));
    return edited(scene, SetParameters{{param::seen(static_cast<int>(scene.data->size()))}});
}

}  // namespace credence
