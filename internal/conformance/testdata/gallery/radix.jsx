import { Accordion, Checkbox, Dialog, DropdownMenu, RadioGroup, Select, Slider, unstable_OneTimePasswordField as Code } from 'radix-ui';
import { showComponents } from './react';
import { FRUIT, numbered, received } from './scene';

const PANEL = { background: 'white', border: '1px solid', padding: 8 };
const BOX = { width: 20, height: 20 };

const select = (label, names) => () => (
  <>
    <label htmlFor="choice">{label}</label>
    <Select.Root onValueChange={received}>
      <Select.Trigger id="choice"><Select.Value placeholder="Select one…" /><Select.Icon /></Select.Trigger>
      <Select.Portal>
        <Select.Content style={PANEL}>
          <Select.Viewport>{names.map(name => <Select.Item key={name} value={name}><Select.ItemText>{name}</Select.ItemText></Select.Item>)}</Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  </>
);

showComponents({
  select: select('Fruit', FRUIT),
  long: select('Warehouse', numbered('Depot', 90)),
  slider: () => (
    <Slider.Root defaultValue={[100]} max={1000} step={5} onValueChange={received} style={{ position: 'relative', display: 'flex', height: 20 }}>
      <Slider.Track style={{ flexGrow: 1, background: 'silver' }} />
      <Slider.Thumb aria-label="Budget" style={{ ...BOX, display: 'block', background: 'navy' }} />
    </Slider.Root>
  ),
  checkbox: () => <form><Checkbox.Root id="terms" style={BOX} onCheckedChange={received} /><label htmlFor="terms">Accept the terms</label></form>,
  radio: () => (
    <RadioGroup.Root aria-label="Size" onValueChange={received}>
      {['Small', 'Large'].map(name => <div key={name}><RadioGroup.Item id={name} value={name} style={BOX} /><label htmlFor={name}>{name}</label></div>)}
    </RadioGroup.Root>
  ),
  code: () => (
    <Code.Root aria-label="Security code" onValueChange={received}>
      {[0, 1, 2, 3, 4, 5].map(i => <Code.Input key={i} style={{ width: 24 }} />)}
      <Code.HiddenInput />
    </Code.Root>
  ),
  menu: () => (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>Actions</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content style={PANEL}>
          {['Rename', 'Archive'].map(name => <DropdownMenu.Item key={name} onSelect={() => received(name)}>{name}</DropdownMenu.Item>)}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  ),
  accordion: () => (
    <Accordion.Root type="multiple" defaultValue={['Delivery']} onValueChange={received}>
      {['Delivery', 'Returns'].map(name => (
        <Accordion.Item key={name} value={name}>
          <Accordion.Header><Accordion.Trigger>{name}</Accordion.Trigger></Accordion.Header>
          <Accordion.Content>Ask at the desk</Accordion.Content>
        </Accordion.Item>
      ))}
    </Accordion.Root>
  ),
  dialog: () => (
    <Dialog.Root defaultOpen onOpenChange={received}>
      <Dialog.Portal>
        <Dialog.Overlay style={{ position: 'fixed', inset: 0, background: '#0008' }} />
        <Dialog.Content aria-describedby={undefined} style={{ ...PANEL, position: 'fixed', top: 200, left: 400 }}>
          <Dialog.Title>What is new</Dialog.Title>
          <Dialog.Close aria-label="Close">×</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  ),
});
