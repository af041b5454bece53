#include "app/studio/design/document.h"

#include "netdebug/replay/replay.h"

namespace seedscope {

OpenedCapture::OpenedCapture(Capture read, QString from)
    : capture(std::move(read)), file(std::move(from)) {
    Recipe& recipe = capture.seed->recipe;
    for (const auto& [key, digest] : recipe.assetDigests) {
        if (!recipe.held(key) && !isBundled(toText(recipe.values.at(key)))) {
            if (const Result<Plan> plan = planOfCapture(*capture.seed, file.toStdString())) {
                recipe.values[key] = plan->recipe().values.at(key);
            }
        }
    }
}

/// Undo and redo both swap what it holds with the document's state.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, State state, const QString& what, int gesture, bool changesFile)
        : QUndoCommand(what), document_(document), other_(std::move(state)), gesture_(gesture),
          changesFile_(changesFile) {}

    void undo() override { redo(); }

    void redo() override {
        if (!changesFile_) {
            other_.file = document_.file(); // undoing an edit does not undo a Save As
            other_.origin = document_.origin();
        }
        document_.setState(std::exchange(other_, document_.state_));
    }

    [[nodiscard]] int id() const override { return gesture_ != 0 ? gesture_ : -1; }

    bool mergeWith(const QUndoCommand*) override {
        setObsolete(other_.recipe == document_.recipe());
        return true;
    }

private:
    Document& document_;
    State other_;
    int gesture_;
    bool changesFile_;
};

bool Document::isModified() const {
    const Recipe* held = lastSeenIn(file());
    return !file().isEmpty() && (held == nullptr || *held != recipe());
}

bool Document::isAsCaptured() const {
    if (!origin()) {
        return false;
    }
    Recipe captured = origin()->capture.seed->recipe;
    captured.goals = recipe().goals;
    return captured == recipe();
}

Recipe Document::carriedOver(Recipe next) const {
    if (next.generator != recipe().generator) {
        return next;
    }
    next.goals.insert(recipe().goals.begin(), recipe().goals.end());
    for (const auto& [key, digest] : recipe().assetDigests) {
        const auto wanted = next.assetDigests.find(key);
        if (recipe().held(key) && wanted != next.assetDigests.end() && wanted->second == digest) {
            next.values[key] = recipe().values.at(key);
            next.heldAssets[key] = recipe().held(key);
        }
    }
    return next;
}

const Recipe* Document::lastSeenIn(const QString& file) const {
    const auto held = files_.find(file);
    return held == files_.end() ? nullptr : &held->second;
}

void Document::forgetAssetDigests() {
    state_.recipe.assetDigests.clear();
    emit changed();
}

void Document::edit(Recipe recipe, const QString& what, int gesture) {
    if (recipe != state_.recipe) {
        history_.push(new Command(*this, {std::move(recipe)}, what, gesture, false));
    }
}

void Document::replace(State state, const QString& what) {
    if (state != state_) {
        history_.push(new Command(*this, std::move(state), what, 0, true));
    }
}

void Document::noteFile(const QString& file, const Recipe& held) {
    files_.insert_or_assign(file, held);
}

void Document::markSaved(State state) {
    noteFile(state.file, state.recipe);
    setState(std::move(state));
}

void Document::setState(State state) {
    state_ = std::move(state);
    emit changed();
}

} // namespace seedscope
