// Labelled inputs.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";

interface Field<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** Each value, with its label. */
export type Choices = Readonly<Record<string, string>>;

export function Select(props: Field<string> & { choices: Choices }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      >
        {Object.entries(props.choices).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

export interface TextProps extends Field<string> {
  placeholder?: string;
  examples?: string[];
  isWrong?: boolean;
}

export function TextField(props: TextProps): VNode {
  const list = useId();
  return (
    <label class="field">
      {props.label}
      <input
        value={props.value}
        placeholder={props.placeholder}
        list={list}
        aria-invalid={props.isWrong}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
      <datalist id={list}>
        {props.examples?.map((example) => (
          <option key={example} value={example} />
        ))}
      </datalist>
    </label>
  );
}

interface NumberProps extends Field<number | null> {
  onChange: (value: number | null) => void;
  least: number;
  most: number;
  /** What it means to leave it empty, if that is allowed. */
  placeholder?: string;
}

/**
 * A whole number. What is half typed changes nothing. One that is out of range becomes the nearest
 * limit when the field is left, and the range is then still shown.
 */
export function NumberField(props: NumberProps): VNode {
  const [typed, setTyped] = useState<string>();
  const [isWrong, setIsWrong] = useState(false);
  function take(input: HTMLInputElement): void {
    setTyped(input.value);
    setIsWrong(!input.validity.valid);
    if (input.validity.valid) {
      props.onChange(input.value === "" ? null : input.valueAsNumber);
    }
  }
  function leave({ validity }: HTMLInputElement): void {
    const isOutside = validity.rangeOverflow || validity.rangeUnderflow;
    if (isOutside) {
      props.onChange(validity.rangeOverflow ? props.most : props.least);
    }
    setTyped(undefined);
    setIsWrong(isOutside);
  }
  return (
    <label class="field narrow">
      {props.label}
      <input
        type="number"
        min={props.least}
        max={props.most}
        required={props.placeholder === undefined}
        placeholder={props.placeholder}
        value={typed ?? props.value ?? ""}
        aria-invalid={isWrong && typed !== undefined}
        onInput={(event) => take(event.currentTarget)}
        onBlur={(event) => leave(event.currentTarget)}
      />
      {isWrong && (
        <small role="alert">
          {props.least} to {props.most.toLocaleString("en")}
        </small>
      )}
    </label>
  );
}

export function Check(props: Field<boolean>): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.value}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** Any of several choices. */
export function Checks(props: Field<string[]> & { choices: Choices }): VNode {
  function toggle(toggled: string, isOn: boolean): void {
    const isChosen = (name: string): boolean =>
      name === toggled ? isOn : props.value.includes(name);
    props.onChange(Object.keys(props.choices).filter(isChosen));
  }
  return (
    <fieldset class="checks">
      <legend>{props.label}</legend>
      {Object.entries(props.choices).map(([name, label]) => (
        <Check
          key={name}
          label={label}
          value={props.value.includes(name)}
          onChange={(isOn) => toggle(name, isOn)}
        />
      ))}
    </fieldset>
  );
}
