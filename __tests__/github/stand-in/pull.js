import { changedFiles, lineAfterPush, rowsOf } from './diff.js';

export class Refusal extends Error {
  constructor(status, message, errors) {
    super(message);
    Object.assign(this, { status, body: { message, errors } });
  }
}

const LONGEST_BODY = 65_536;
const TOO_LONG = 'Body is too long (maximum is 65536 characters)';
const PENDING = 'User can only have one pending review per pull request';

/** A review is refused with strings that do not name the culprit, and a single comment with objects. */
const refuseReview = (reason) => new Refusal(422, 'Unprocessable Entity', [reason]);
const refuseComment = (message) => new Refusal(422, 'Validation Failed', [{ code: 'custom', message }]);

/** One pull request: its commits, reviews and comments. It keeps all that it accepts, duplicates too. */
export class Pull {
  number = 7;
  reviews = [];
  comments = [];
  timeline = [];
  /** The ids of the comments that start a resolved thread. */
  resolved = new Set();
  /** Files that are listed with a patch and yet take no comment. */
  unplaceable = new Set();
  #lastId = 2 ** 32;
  #diffs = new Map();

  constructor(origin) {
    this.origin = origin;
  }

  /** Takes the branch's new tip, makes the test merge, and moves or outdates the comments. */
  update(head) {
    const base = this.origin.tip('main');
    // As on GitHub, the payload goes on naming the base that the pull request started from.
    this.baseSha ??= base;
    for (const comment of this.comments.filter(({ line, side }) => line !== null && side === 'RIGHT')) {
      comment.line = lineAfterPush(this.origin, comment.commit_id, head, comment.path, comment.line);
      if (comment.line !== null) comment.commit_id = head;
    }
    this.head = head;
    this.merge = this.origin.merge(`refs/pull/${this.number}/merge`, base, head);
    this.#diffs.set(head, changedFiles(this.origin, base, head));
  }

  get files() {
    return this.#diffs.get(this.head);
  }

  /** The comments that start a thread. */
  get threads() {
    return this.comments.filter((comment) => !comment.in_reply_to_id);
  }

  addReview(login, { commit_id = this.head, event, body = '', comments = [] }) {
    const reason =
      this.#faultOf(login, commit_id, body) ??
      (event && body === '' && comments.length === 0 ? 'Review body is required' : undefined) ??
      (comments.some((comment) => comment.subject_type)
        ? 'Field is not defined on DraftPullRequestReviewComment'
        : undefined) ??
      comments.map((comment) => this.#faultOfComment(commit_id, comment)).find(Boolean);
    if (reason) throw refuseReview(reason);
    const review = {
      id: ++this.#lastId,
      user: { login },
      body,
      commit_id,
      event,
      state: event ? 'COMMENTED' : 'PENDING',
    };
    this.reviews.push(review);
    for (const comment of comments) this.seedComment(login, { ...comment, commit_id });
    return review;
  }

  deleteReview(id) {
    if (this.find(this.reviews, id).state !== 'PENDING')
      throw refuseReview('Can not delete a non-pending pull request review');
    return this.remove(this.reviews, id);
  }

  addComment(login, comment) {
    const reason = this.#faultOf(login, comment.commit_id, '') ?? this.#faultOfComment(comment.commit_id, comment);
    if (reason) throw refuseComment(reason);
    return this.seedComment(login, comment);
  }

  /** Stores a review comment as it is. */
  seedComment(login, fields) {
    const comment = {
      side: 'RIGHT',
      commit_id: this.head,
      ...fields,
      original_line: fields.line,
      id: ++this.#lastId,
      user: { login },
    };
    this.comments.push(comment);
    return comment;
  }

  reply(login, { id, path, line }, body) {
    return this.seedComment(login, { path, line, body, in_reply_to_id: id });
  }

  addToTimeline(login, body) {
    if (body.length > LONGEST_BODY) throw refuseComment(TOO_LONG);
    this.timeline.push({ id: ++this.#lastId, user: { login }, body });
    return this.timeline.at(-1);
  }

  edit(list, id, body) {
    if (body.length > LONGEST_BODY) throw refuseComment(TOO_LONG);
    return Object.assign(this.find(list, id), { body });
  }

  remove(list, id) {
    return list.splice(list.indexOf(this.find(list, id)), 1)[0];
  }

  find(list, id) {
    const found = list.find((item) => item.id === Number(id));
    if (!found) throw new Refusal(404, 'Not Found');
    return found;
  }

  #faultOf(login, commit, body) {
    if (this.reviews.some(({ user, state }) => user.login === login && state === 'PENDING')) return PENDING;
    if (!this.#diffs.has(commit)) return 'The commitOID is not part of the pull request';
    return body.length > LONGEST_BODY ? TOO_LONG : undefined;
  }

  /** A comment on an old commit is checked against that commit's diff. */
  #faultOfComment(commit, { path, line, side = 'RIGHT', body }) {
    const file = this.#diffs.get(commit).find(({ filename }) => filename === path);
    if (!file) return 'Path could not be resolved';
    const matches = (row) => (side === 'LEFT' ? row.sign === '-' && row.left === line : row.right === line);
    if (this.unplaceable.has(path) || !rowsOf(file.patch).some(matches)) return 'Line could not be resolved';
    return body.length > LONGEST_BODY ? TOO_LONG : undefined;
  }
}
