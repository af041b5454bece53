#pragma once

#include "netdebug/capture/passage.h"
#include "netdebug/protocol/stream_reader.h"

namespace seedscope::capture {

/// Fills a passage, line by line.
class PassageBuilder {
public:
    /// `rows` is a guess.
    explicit PassageBuilder(std::size_t rows);

    void add(const protocol::Line& line);
    void add(const protocol::Line& line, const StoredFrame& before, const StoredFrame& after);
    void add(const Problem& problem);
    void add(const ClockReading& reading);

    [[nodiscard]] const Passage& passage() const { return passage_; }

    /// Of the lines as they were sent.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// Whether enough has been sent to be worth the state that the next passage has to repeat.
    [[nodiscard]] bool outweighsItsStart() const;

private:
    struct Roster {
        std::unordered_map<EntityKey, std::uint32_t> memberOf;
        /// Of the last frame, which the next one mostly repeats.
        std::vector<std::pair<EntityKey, std::uint32_t>> order;
        bool begun = false;
    };

    std::uint32_t spaceCalled(const std::string& name);
    void addOpening(std::uint32_t space, const StoredFrame& before);
    void addRows(std::uint32_t space, const protocol::Frame& frame, const StoredFrame& stored);
    std::uint32_t memberFor(Roster& roster, const protocol::Entity& entity,
                            const StoredFrame& stored);
    std::uint8_t addRareParts(const protocol::Entity& entity, std::uint32_t member);

    Passage passage_;
    std::map<std::string, std::uint32_t> spaces_;
    std::vector<Roster> rosters_;
    std::vector<std::shared_ptr<const protocol::TraitChanges>> lastExtras_;
    std::size_t bytes_ = 0;
    std::size_t startRows_ = 0;
};

} // namespace seedscope::capture
