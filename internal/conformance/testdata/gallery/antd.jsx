import { Button, Cascader, Collapse, DatePicker, Form, Input, InputNumber, Radio, Rate, Select, Slider, Switch, Table, Tree, Upload } from 'antd';
import { showComponents } from './react';
import { FRUIT, numbered, received } from './scene';

const options = names => names.map(name => ({ value: name.toLowerCase(), label: name }));

/** A form with one field, after another that a step must leave alone. */
const field = (label, control, item = {}) => () => (
  <Form labelCol={{ span: 6 }} onValuesChange={changed => received(Object.entries(changed).map(([name, value]) => (name === 'field' ? value?.format?.('YYYY-MM-DD') ?? value : name)))}>
    <Form.Item label="Note" name="note"><Input /></Form.Item>
    <Form.Item label={label} name="field" {...item}>{control}</Form.Item>
  </Form>
);

const PLACES = [{ key: 'europe', title: 'Europe', children: [{ key: 'italy', title: 'Italy' }] }, { key: 'asia', title: 'Asia', children: [{ key: 'japan', title: 'Japan' }] }];

showComponents({
  select: field('Fruit', <Select options={options(FRUIT)} placeholder="Your favourite" />),
  multiple: field('Fruit', <Select mode="multiple" allowClear options={options(FRUIT)} />, { initialValue: ['apple'] }),
  virtual: field('Warehouse', <Select options={options(numbered('Depot', 60))} />),
  search: field('Warehouse', <Select showSearch options={options(numbered('Depot', 600))} />),
  cascader: field('Place', <Cascader options={PLACES} fieldNames={{ label: 'title', value: 'key' }} />),
  slider: field('Volume', <Slider />),
  number: field('Seats', <InputNumber min={1} max={20} />),
  rate: field('Score', <Rate />),
  switch: field('Dark mode', <Switch />),
  radio: field('Size', <Radio.Group optionType="button" options={options(['Small', 'Large'])} />),
  code: field('PIN', <Input.OTP length={4} />),
  date: field('Due date', <DatePicker />),
  upload: () => (
    <Form>
      {['Photo', 'Invoice'].map(label => (
        <Form.Item key={label} label={label}>
          <Upload beforeUpload={file => { received(`${label} ${file.name}`); return false; }}><Button>Choose file</Button></Upload>
        </Form.Item>
      ))}
    </Form>
  ),
  tree: () => <Tree checkable selectable={false} treeData={PLACES} onCheck={keys => received(`ticked ${keys}`)} onExpand={keys => received(`expanded ${keys}`)} />,
  collapse: () => <Collapse defaultActiveKey="delivery" onChange={keys => received(`open: ${keys}`)} items={[{ key: 'delivery', label: 'Delivery', children: 'Ships in two days' }]} />,
  table: () => (
    <Table
      rowKey="name" dataSource={[{ name: 'Mug', stock: 12 }, { name: 'Kettle', stock: 3 }]}
      columns={[{ title: 'Product', dataIndex: 'name' }, { title: 'Stock', dataIndex: 'stock', sorter: (a, b) => a.stock - b.stock }]}
      rowSelection={{ onChange: received }} onChange={(_page, _filters, { field, order }) => received(`${field} ${order}`)}
    />
  ),
});
