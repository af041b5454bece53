#include "netdebug/protocol/parser.h"

#include "netdebug/protocol/field.h"

#include <array>

namespace seedscope::protocol {
namespace {

Shape readShape(const Field& field) {
    Shape shape;
    if (const auto box = field.find("box")) {
        shape.size = box->point();
    } else if (const auto radius = field.maybe("circle", &Field::amount)) {
        shape.form = Shape::Form::Circle;
        shape.size = Vec3{2, 2, 2} * *radius;
    } else {
        field.refuse(R"(a list of {"box":[w,h]} or {"circle":r})");
    }
    shape.offset = field.maybe("offset", &Field::point).value_or(Vec3{});
    if (const auto role = field.find("role")) {
        shape.purpose = role->choice<Shape::Purpose>({"body", "hurt", "attack"});
    }
    return shape;
}

Props readProps(const Field& field) {
    Props props;
    for (const auto [key, value] : field.object()) {
        props.emplace(key, Field(key, value).json());
    }
    return props;
}

void readOptionalMember(std::string_view key, const Field& member, Entity& entity) {
    const auto changes = [&]() -> TraitChanges& {
        if (!entity.changes) {
            entity.changes = std::make_unique<TraitChanges>();
        }
        return *entity.changes;
    };
    if (key == "v") {
        entity.velocity = member.point();
    } else if (key == "r") {
        entity.rotation = member.number();
    } else if (key == "teleport") {
        entity.teleport = member.flag();
    } else if (key == "kind") {
        changes().kind = member.name();
    } else if (key == "mode") {
        changes().mode = member.choice<Mode>({"interpolated", "predicted"});
    } else if (key == "shapes") {
        changes().shapes = member.list(readShape);
    } else if (key == "props") {
        changes().props = readProps(member);
    }
}

/// Nearly all of a stream is entities, so their members are visited once instead of looked up.
void addEntity(const Field& field, Frame& frame) {
    Entity& entity = frame.entities.emplace_back();
    bool hasId = false;
    bool hasPosition = false;
    for (const auto [key, value] : field.object()) {
        const Field member(key, value);
        if (key == "id") {
            entity.id = member.id();
            hasId = true;
        } else if (key == "p") {
            entity.position = member.point();
            frame.hasDepth = frame.hasDepth || member.array().size() == 3;
            hasPosition = true;
        } else if (!member.isNull()) {
            readOptionalMember(key, member, entity);
        }
    }
    if (!hasId || !hasPosition) {
        field.refuse("a list of entities that each have 'id' and 'p'");
    }
}

void sortByKey(std::vector<Entity>& entities) {
    const auto keyOf = [](const Entity& entity) { return entity.id.key; };
    if (std::ranges::adjacent_find(entities, std::greater_equal{}, keyOf) == entities.end()) {
        return;
    }
    // Entities are large, so each is moved only once.
    std::vector<std::pair<EntityKey, Entity*>> order;
    order.reserve(entities.size());
    for (Entity& entity : entities) {
        order.emplace_back(entity.id.key, &entity);
    }
    std::ranges::sort(order, {}, &std::pair<EntityKey, Entity*>::first);
    std::vector<Entity> sorted;
    sorted.reserve(entities.size());
    for (const auto& [key, entity] : order) {
        if (!sorted.empty() && sorted.back().id.key == key) {
            throw Malformed(fmt::format("the id {} is in the frame twice; give each entity its own",
                                        inQuotes(entity->id.text())));
        }
        sorted.push_back(std::move(*entity));
    }
    entities = std::move(sorted);
}

Timed::Body readFrame(const Field& line) {
    Frame frame{.tick = line.maybe("tick", &Field::whole),
                .partial = line.maybe("partial", &Field::flag).value_or(false)};
    const simdjson::dom::array entities = line["e"].array();
    frame.entities.reserve(entities.size());
    for (const simdjson::dom::element entity : entities) {
        addEntity(Field("e", entity), frame);
    }
    sortByKey(frame.entities);
    return frame;
}

Timed::Body readCorrection(const Field& line) {
    return Correction{line["id"].id(), line["from"].point(), line["to"].point(),
                      line.maybe("seq", &Field::whole)};
}

Timed::Body readHit(const Field& line) {
    return Hit{line["id"].id(), line["by"].id(), line["target"].id(),
               line.maybe("accepted", &Field::flag), line.maybe("rewound_to", &Field::number)};
}

Timed::Body readRelevant(const Field& line) {
    return Relevant{line["client"].name(),
                    line["ids"].list([](const Field& id) { return id.id().key; })};
}

Timed::Body readNet(const Field& line) {
    Net net{line.maybe("rtt", &Field::amount), line.maybe("loss", &Field::amount),
            line.maybe("bytes_in", &Field::amount), line.maybe("bytes_out", &Field::amount)};
    if (net.loss > 1) {
        line["loss"].refuse("a share from 0 to 1");
    }
    if (const auto snapshot = line.find("snapshot")) {
        net.snapshot = snapshot->choice<Net::Snapshot>({"ok", "late", "lost"});
    }
    return net;
}

Timed::Body readCounters(const Field& line) {
    Counters counters;
    for (const auto [key, value] : line["values"].object()) {
        if (!value.is_null()) {
            counters.values.emplace(key, Field(key, value).number());
        }
    }
    return counters;
}

GridLayer readGrid(const Field& field) {
    const std::vector<std::string_view> rows = field["rows"].list(&Field::view);
    const auto differ = [](auto a, auto b) { return a.size() != b.size(); };
    if (rows.empty() || rows[0].empty() || std::ranges::adjacent_find(rows, differ) != rows.end()) {
        field["rows"].refuse("one or more rows of the same length");
    }
    GridLayer grid{{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}};
    const Field legend = field["legend"];
    std::array<std::optional<std::uint8_t>, 256> kindOf;
    std::uint8_t* cell = grid.cells.row(0);
    for (const std::string_view row : rows) {
        for (const char symbol : row) {
            auto& kind = kindOf[static_cast<unsigned char>(symbol)];
            if (!kind) {
                const std::string key(1, symbol);
                const auto entry = legend.find(key);
                if (!entry) {
                    legend.refuse("an object with an entry for each ASCII character of 'rows'");
                }
                kind = static_cast<std::uint8_t>(grid.legend.size());
                grid.legend.push_back({symbol, entry->maybe("name", &Field::name).value_or(key),
                                       entry->maybe("walkable", &Field::flag).value_or(false)});
            }
            *cell++ = *kind;
        }
    }
    return grid;
}

Timed::Body readWorld(const Field& line) {
    World world{line.maybe("recipe", &Field::spelling).value_or(""),
                line.maybe("seed", &Field::name).value_or(""),
                line.maybe("level", &Field::name).value_or(""),
                line.maybe("digest", &Field::name).value_or(""),
                line.maybe("grid", readGrid),
                line.maybe("tile_size", &Field::number).value_or(1),
                line.maybe("origin", &Field::point).value_or(Vec3{})};
    if (world.tileSize < 1 / Field::largestNumber) {
        line["tile_size"].refuse("above 0, and at least 1e-15");
    }
    return world;
}

Timed::Body readDraw(const Field& line) {
    Draw draw{line["channel"].name()};
    if (const auto lines = line.find("lines")) {
        draw.lines = lines->list([](const Field& points) { return points.list(&Field::point); });
    }
    if (const auto labels = line.find("labels")) {
        draw.labels = labels->list([](const Field& label) {
            return Draw::Label{label["p"].point(), label["text"].spelling()};
        });
    }
    return draw;
}

Timed::Body readMark(const Field& line) {
    return Mark{line["text"].text(), line.maybe("p", &Field::point),
                line.maybe("image", &Field::text).value_or("")};
}

Hello readHello(const Field& line) {
    if (line["v"].number() != version) {
        line["v"].refuse(fmt::format("{}, the version that this program reads", version));
    }
    Hello hello{line["role"].choice<Role>({"server", "client"}),
                line["name"].name(),
                line.maybe("game", &Field::name).value_or(""),
                line.maybe("build", &Field::name).value_or(""),
                line.maybe("run", &Field::name).value_or(""),
                line.maybe("epoch", &Field::number),
                line.maybe("tick_rate", &Field::amount),
                line.maybe("interp_delay", &Field::amount)};
    if (const auto up = line.find("up")) {
        hello.up = up->choice<Up>({"-y", "y", "z"});
    }
    hello.answersPing = line.maybe("pong", &Field::flag).value_or(false);
    return hello;
}

constexpr std::pair<std::string_view, Timed::Body (*)(const Field&)> timedReaders[] = {
    {"frame", readFrame},
    {"net", readNet},
    {"counters", readCounters},
    {"correction", readCorrection},
    {"hit", readHit},
    {"relevant", readRelevant},
    {"world", readWorld},
    {"draw", readDraw},
    {"mark", readMark},
    {"suspend", [](const Field&) -> Timed::Body { return Suspend{}; }},
    {"resume", [](const Field&) -> Timed::Body { return Resume{}; }},
    {"gap", [](const Field& line) -> Timed::Body { return Gap{line["frames"].whole()}; }},
};

Message readMessage(const Field& line) {
    const std::string_view type = line["type"].view();
    for (const auto& [name, read] : timedReaders) {
        if (type == name) {
            return Timed{line["t"].number(), line.maybe("space", &Field::name).value_or(""),
                         read(line)};
        }
    }
    if (type == "hello") {
        return readHello(line);
    }
    if (type == "pong") {
        return Pong{line["n"].whole(), line["t"].number()};
    }
    return type == "auth" ? Message(Auth{}) : Message(Unknown{});
}

} // namespace

struct Parser::Buffers {
    simdjson::dom::parser json;
    std::string padded; ///< simdjson reads a little past the end of its input.
};

Parser::Parser() : buffers_(std::make_unique<Buffers>()) {}

Parser::~Parser() = default;

Result<Message> Parser::parse(std::string_view line) {
    std::string& padded = buffers_->padded;
    padded.assign(line).append(simdjson::SIMDJSON_PADDING, ' ');
    simdjson::dom::element root;
    if (const auto error = buffers_->json.parse(padded.data(), line.size(), false).get(root)) {
        const char* cause = error == simdjson::UTF8_ERROR ? "not UTF-8" : "not JSON";
        return badInput("{}: {}. Send one JSON object a line, with no NaN or Infinity", cause,
                        inQuotes(line));
    }
    try {
        return readMessage(Field("the line", root));
    } catch (const Malformed& malformed) {
        return badInput("{}", malformed.what());
    }
}

} // namespace seedscope::protocol
