// The scores that order the elements which fit a name equally well. They have no unit: only their order matters.

/** How plainly an id, class or icon is called by a step's words. */
export const Called = {
  /** The words are scattered over its names and classes. */
  Scattered: 1,
  /** A class has the words, but is about something else: "count" in count-label. */
  Mentioned: 2,
  /** A class ends in the words: "count" in todo-count. This is enough to act on. */
  Plainly: 6,
  /** A class is just the words. */
  Exactly: 8,
};

/** What an element gains for suiting the step. */
export const Bonus = {
  control: 30,
  insideClickable: 20,
  /** The very sort of thing that the step uses: a dropdown to select from, a file field to upload to. */
  madeForIt: 20,
  clickedField: 14,
  namedKind: 12,
  /** Its class has the step's noun as well as its name. */
  nameAndNoun: 10,
  selectableField: 8,
  typedField: 4,
  nounInClass: 3,
  pointedControl: 2,
  /** "Sign in" after typing means the button of that form, not a link to it. */
  formInUse: 1,
};

/** A heading with a button's name is seldom what "click" means. It ranks with this score, as a partial fit. */
export const CLICKED_HEADING = 10;

/** The weight, as a name, of the text beside a control that has another name. */
export const BESIDE_NAMED = 3;

/** How surely an element is the value that a label stands for. */
export const Value = {
  cellInNamedRow: 13,
  ownLabel: 12,
  besideLabel: 8,
  afterInlineLabel: 6,
  indicator: 5,
  underHeading: 3,
  cellInAnyRow: 2,
  control: 1,
};

/** How surely a container is the one that a name means. */
export const Area = { labelled: 6, titled: 5, rowOfKind: 3, markedRow: 2, holdsText: 1 };
