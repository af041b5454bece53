#include "netdebug/protocol/parser.h"

#include "genlib/formats/json.h"
#include "netdebug/protocol/entity_sorter.h"
#include "netdebug/protocol/field.h"
#include "netdebug/protocol/frame_scanner.h"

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

void addMember(std::string& members, std::string_view key, const Field& value) {
    members += fmt::format("{}{}:{}", members.empty() ? "" : ",", jsonString(key), value.json());
}

void readTrait(std::string_view key, const Field& member, TraitChanges& changes) {
    if (member.isNull()) {
        return;
    }
    if (key == "teleport") {
        changes.teleport = member.flag();
    } else if (key == "kind") {
        changes.kind = member.name();
    } else if (key == "mode") {
        changes.mode = member.choice<Mode>({"interpolated", "predicted"});
    } else if (key == "shapes") {
        changes.shapes = member.list(readShape);
    } else if (key == "props") {
        changes.props = readProps(member);
    }
}

/// Nearly all of a stream is entities, so their members are visited once instead of looked up.
void addEntity(const Field& field, Frame& frame) {
    Entity& entity = frame.entities.emplace_back();
    std::shared_ptr<TraitChanges> changes;
    bool hasId = false;
    bool hasPosition = false;
    for (const auto [key, value] : field.object()) {
        const Field member(key, value);
        if (key == "id") {
            entity.id = member.id();
            entity.spelling.quotedId = member.isText();
            hasId = true;
        } else if (key == "p") {
            entity.position = member.point();
            entity.spelling.deepPosition = member.array().size() == 3;
            hasPosition = true;
        } else if (key == "v" && !member.isNull()) {
            entity.velocity = member.point();
            entity.spelling.deepVelocity = member.array().size() == 3;
        } else if (key == "r" && !member.isNull()) {
            entity.rotation = member.number();
        } else {
            changes = changes ? changes : std::make_shared<TraitChanges>();
            readTrait(key, member, *changes);
            addMember(changes->json, key, member);
        }
    }
    if (!hasId || !hasPosition) {
        field.refuse("a list of entities that each have 'id' and 'p'");
    }
    frame.hasDepth = frame.hasDepth || entity.spelling.deepPosition;
    entity.teleport = changes && changes->teleport;
    entity.changes = std::move(changes);
}

std::string unusualHeadOf(const Field& line, const Frame& frame) {
    const auto space = line.find("space");
    const bool namesSpace = space && space->isText() && !space->view().empty();
    const std::size_t usual =
        3 + (frame.tick ? 1 : 0) + (frame.partial ? 1 : 0) + (namesSpace ? 1 : 0);
    std::string members;
    if (line.object().size() != usual) {
        for (const auto [key, value] : line.object()) {
            if (key != "t" && key != "e") {
                addMember(members, key, Field(key, value));
            }
        }
    }
    return members;
}

Timed::Body readFrame(const Field& line) {
    Frame frame{.tick = line.maybe("tick", &Field::whole),
                .partial = line.maybe("partial", &Field::flag).value_or(false)};
    const simdjson::dom::array entities = line["e"].array();
    frame.entities.reserve(entities.size());
    for (const simdjson::dom::element entity : entities) {
        addEntity(Field("e", entity), frame);
    }
    frame.unusualHead = unusualHeadOf(line, frame);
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
    Relevant relevant{.client = line["client"].name(), .ids = line["ids"].list(&Field::id)};
    relevant.keys.resize(relevant.ids.size());
    std::ranges::transform(relevant.ids, relevant.keys.begin(), &Id::key);
    return relevant;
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
    if (world.tileSize < 1 / largestNumber) {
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

std::string_view padded(std::string& text) {
    constexpr std::size_t padding = std::max(simdjson::SIMDJSON_PADDING, FrameScanner::padding);
    text.append(padding, '\0');
    return {text.data(), text.size() - padding};
}

} // namespace

struct Parser::Buffers {
    simdjson::dom::parser json{simdjson::SIMDJSON_MAXSIZE_BYTES};
    std::string padded; ///< Both readers look a little past the end of their input.
    std::string members;
    FrameScanner scanner;
    EntitySorter sorter;

    template <class Read>
    Result<std::invoke_result_t<Read, Field>> parse(std::string_view text, Read read) {
        simdjson::dom::element root;
        if (const auto error = json.parse(text.data(), text.size(), false).get(root)) {
            const char* cause = error == simdjson::UTF8_ERROR ? "not UTF-8" : "not JSON";
            return badInput("{}: {}. Send one JSON object a line, with no NaN or Infinity", cause,
                            inQuotes(text));
        }
        try {
            return read(Field("the line", root));
        } catch (const Malformed& malformed) {
            return badInput("{}", malformed.what());
        }
    }
};

Parser::Parser()
    : buffers_(new Buffers{.scanner = FrameScanner([this](std::string_view members) {
                               Result<TraitChanges> changes = parseTraits(members);
                               return changes ? std::optional(std::move(*changes)) : std::nullopt;
                           })}) {}

Parser::~Parser() = default;

Result<Message> Parser::parse(std::string_view line) {
    const std::string_view text = padded(buffers_->padded.assign(line));
    std::optional<Timed> plain = buffers_->scanner.scan(text);
    Result<Message> message = plain ? std::move(*plain) : buffers_->parse(text, readMessage);
    if (message && frameIn(*message) != nullptr) {
        SEEDSCOPE_CHECK(buffers_->sorter.sort(std::get<Frame>(std::get<Timed>(*message).body)));
    }
    // The cause quotes the line, and causes are recorded.
    const auto has = [line](std::string_view word) {
        return line.find(word) != std::string_view::npos;
    };
    if (!message && has("token") && has("auth")) {
        return badInput("a malformed 'auth', not shown since it may hold a token");
    }
    return message;
}

Result<TraitChanges> Parser::parseTraits(std::string_view members) {
    const std::string_view text = padded(buffers_->members.assign("{").append(members).append("}"));
    return buffers_->parse(text, [members](const Field& entity) {
        TraitChanges changes{.json = std::string(members)};
        for (const auto [key, value] : entity.object()) {
            readTrait(key, Field(key, value), changes);
        }
        return changes;
    });
}

} // namespace seedscope::protocol
