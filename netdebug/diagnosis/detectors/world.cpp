#include "genlib/core/text.h"
#include "netdebug/diagnosis/detectors/streaks.h"

namespace seedscope::detect {
namespace {

using protocol::World;

/// A client needs time to hear of a new level and to build it.
constexpr double grace = 2.5;

std::string gridDifference(const GridLayer& shown, const GridLayer& truth) {
    const int width = truth.cells.width();
    const int height = truth.cells.height();
    if (shown.cells.width() != width || shown.cells.height() != height) {
        return fmt::format("it is {}×{} tiles, not {}×{}", shown.cells.width(),
                           shown.cells.height(), width, height);
    }
    int count = 0;
    Cell first;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const TileKind& one = shown.legend[shown.cells[{x, y}]];
            const TileKind& other = truth.legend[truth.cells[{x, y}]];
            const bool same = one.walkable == other.walkable &&
                              (one.symbol == other.symbol || one.name == other.name);
            if (!same && count++ == 0) {
                first = {x, y};
            }
        }
    }
    return count == 0 ? ""
                      : fmt::format("{} of its tiles {}, the first at ({}, {})", count,
                                    count == 1 ? "differs" : "differ", first.x, first.y);
}

/// In words, or empty. Only what both peers state can differ.
std::string differenceOf(const World& shown, const World& truth) {
    for (const auto& [name, field] : {std::pair{"level", &World::level},
                                      {"seed", &World::seed},
                                      {"recipe", &World::recipe},
                                      {"digest", &World::digest}}) {
        if (!(shown.*field).empty() && !(truth.*field).empty() && shown.*field != truth.*field) {
            return fmt::format("its {} is {}, not {}", name, inQuotes(shown.*field),
                               inQuotes(truth.*field));
        }
    }
    return shown.grid && truth.grid ? gridDifference(*shown.grid, *truth.grid) : "";
}

class Worlds : public RollDetector {
public:
    Worlds() : RollDetector({grace, 0.15, [](Verdict&) {}}) {}

private:
    void look(const Pairing& pair, const Aligner& aligner, const Census::Roll& roll,
              Docket& /*settled*/) override {
        auto truth = pair.server.worldAt(roll.t);
        auto shown = pair.client.worldAt(
            roll.t - aligner.shiftAtServerTime(protocol::Mode::Interpolated, roll.t));
        if (truth != truth_ || shown != shown_) {
            truth_ = std::move(truth);
            shown_ = std::move(shown);
            difference_ = truth_ && shown_ ? differenceOf(*shown_, *truth_) : "";
        }
        if (!difference_.empty()) {
            streaks.wrong({}, roll.t, [&] {
                const bool tilesDiffer = truth_->grid && shown_->grid &&
                                         !gridDifference(*shown_->grid, *truth_->grid).empty();
                return Verdict{.cause = Cause::WorldMismatch,
                               .lead = "has another level than the server: " + difference_,
                               .variant = tilesDiffer ? "tiles" : ""};
            });
        }
    }

    std::shared_ptr<const World> truth_;
    std::shared_ptr<const World> shown_;
    std::string difference_;
};

} // namespace

std::unique_ptr<RollDetector> worlds() {
    return std::make_unique<Worlds>();
}

} // namespace seedscope::detect
