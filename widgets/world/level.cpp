#include "widgets/world/level.h"

#include "genlib/core/plan.h"
#include "genlib/core/text.h"
#include "genlib/formats/link.h"
#include "genlib/formats/recipe_json.h"
#include "genlib/generators/registry.h"

#include <QPainter>

namespace seedscope {
namespace {

/// Unlike `openSource`, never takes the text for a file's name.
Result<Recipe> recipeOf(const protocol::World& world) {
    if (isLink(world.recipe)) {
        return parseLink(world.recipe);
    }
    if (trimmed(world.recipe).starts_with('{')) {
        return parseRecipeJson(world.recipe, "/");
    }
    SEEDSCOPE_TRY(generator, findGenerator(world.recipe));
    if (world.seed.empty()) {
        return badInput("the generator's name needs a 'seed' beside it.");
    }
    Recipe recipe(*generator);
    recipe.seed = parseSeed(world.seed);
    return recipe;
}

Result<Artifact> generateFor(const protocol::World& world, const std::stop_token& stop,
                             std::string& warning) {
    SEEDSCOPE_TRY(recipe, recipeOf(world));
    for (const Param& param : recipe.generator->params) {
        const std::string value = toText(recipe.values.at(param.key));
        if (std::holds_alternative<AssetParam>(param.type) && !isBundled(value)) {
            return badInput("{} is {}, and a peer may name bundled assets only. Send the level as "
                            "a 'grid' instead.",
                            param.key, inQuotes(value));
        }
    }
    AssetCache cache;
    SEEDSCOPE_TRY(plan, Plan::prepare(recipe, cache));
    if (!plan.differences().empty()) {
        warning = "The level may not be the game's. " + plan.differences().front();
    }
    return plan.run(recipe.seed, {.stop = stop});
}

QColor blend(const QColor& from, const QColor& to, float share) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share),
                            std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

Artifact quietened(GridLayer grid, const Theme& colours) {
    const QColor wall = blend(colours.canvas, colours.faint, 0.55F);
    for (TileKind& kind : grid.legend) {
        const QColor plain = kind.walkable ? colours.panel : wall;
        const QColor tinted = kind.colour != 0 ? blend(plain, QColor(kind.colour), 0.06F) : plain;
        const bool outside = kind.symbol == ' ' && !kind.walkable;
        kind.colour = outside ? 0 : tinted.rgba();
    }
    Artifact artifact{{0, 0, 1.0 * grid.cells.width(), 1.0 * grid.cells.height()}};
    artifact.layers.push_back({"tiles", "Tiles", std::move(grid)});
    return artifact;
}

} // namespace

Rect Level::area(const Projection& project) const {
    const Rect tiles = picture->artifact().bounds;
    const double top = project.flipsRows() ? -(tiles.y + tiles.height) : tiles.y;
    const Point corner = project(origin) + Point{tiles.x, top} * tileSize;
    return {corner.x, corner.y, tiles.width * tileSize, tiles.height * tileSize};
}

void Level::paint(QPainter& painter, const Viewport& view, const Projection& project) const {
    Viewport tiles{view.size, (view.origin - project(origin)) * (1 / tileSize),
                   view.scale * tileSize};
    painter.save();
    if (project.flipsRows()) {
        painter.setTransform({1, 0, 0, -1, 0, view.size.height()}, true);
        tiles.origin.y = -(tiles.origin.y + tiles.visible().height);
    }
    picture->paint(painter, tiles);
    painter.restore();
}

Level buildLevel(const protocol::World& world, const Theme& colours, const std::stop_token& stop) {
    Level level{.origin = world.origin, .tileSize = world.tileSize};
    if (world.grid) {
        level.picture = std::make_shared<Picture>(quietened(*world.grid, colours));
    } else if (!world.recipe.empty()) {
        if (Result<Artifact> artifact = generateFor(world, stop, level.warning)) {
            const auto* tiles = artifact->find<GridLayer>("tiles");
            level.picture = std::make_shared<Picture>(tiles != nullptr ? quietened(*tiles, colours)
                                                                       : std::move(*artifact));
        } else {
            level.warning = "The level's recipe cannot be drawn: " + artifact.error().message;
        }
    }
    return level;
}

std::optional<Level> LevelLoader::poll(const std::shared_ptr<const protocol::World>& world) {
    const bool stale = world != world_ || theme().kind != theme_;
    if (job_.valid()) {
        if (stale) {
            stop_.request_stop();
        }
        if (job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            return std::nullopt;
        }
        if (Level level = job_.get(); !stop_.stop_requested()) {
            return level;
        }
    } else if (!stale) {
        return std::nullopt;
    }
    world_ = world;
    theme_ = theme().kind;
    if (!world) {
        return Level{};
    }
    stop_ = {};
    job_ = std::async(std::launch::async, [world, colours = theme(), stop = stop_.get_token()] {
        return buildLevel(*world, colours, stop);
    });
    return std::nullopt;
}

} // namespace seedscope
