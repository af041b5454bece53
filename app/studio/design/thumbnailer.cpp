#include "app/studio/design/thumbnailer.h"

#include "app/studio/design/preview.h"
#include "widgets/chrome/thumbnail.h"

#include <QPointer>

namespace seedscope {

void Thumbnailer::render(const std::vector<Order>& orders) {
    struct Task {
        QPointer<Thumbnail> thumbnail;
        Recipe recipe;
        QSize size;
        QImage image;
    };
    std::vector<Task> tasks;
    tasks.reserve(orders.size());
    for (const auto& [thumbnail, recipe] : orders) {
        tasks.push_back({thumbnail, recipe, thumbnail->imageSize()});
    }
    job_.request([&assets = assets_, tasks](const std::stop_token& stop) mutable {
        for (Task& task : tasks) {
            if (!stop.stop_requested()) {
                task.image = makeThumbnail(task.recipe, task.size, assets, stop);
            }
        }
        return [tasks] {
            for (const Task& task : tasks) {
                if (task.thumbnail != nullptr) {
                    task.thumbnail->setImage(task.image);
                }
            }
        };
    });
}

} // namespace seedscope
